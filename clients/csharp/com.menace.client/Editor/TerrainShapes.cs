using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Menace.Unity
{
    /// <summary>A terrain's ground, less its holes, and the colliders of its trees. Where the
    /// ground is flat, many of its cells become one square.</summary>
    sealed class TerrainShapes
    {
        readonly Vector3 origin, size;
        readonly int cells;
        readonly float[,] heights; // by z and then x, as shares of the size
        readonly bool[,] solid;
        readonly List<(int X, int Z, int Side)> squares = new List<(int, int, int)>();
        readonly Dictionary<int, int> corners = new Dictionary<int, int>(); // to points' indices
        readonly Shape ground = new Shape();

        TerrainShapes(Vector3 origin, TerrainData data)
        {
            this.origin = origin;
            size = data.size;
            cells = data.heightmapResolution - 1; // always a power of two
            heights = data.GetHeights(0, 0, cells + 1, cells + 1);
            solid = data.GetHoles(0, 0, cells, cells);
        }

        public static IEnumerable<Shape> Of(TerrainCollider terrain)
        {
            Vector3 origin = terrain.transform.position;
            // This tick box has no property of its own.
            SerializedProperty trees =
                new SerializedObject(terrain).FindProperty("m_EnableTreeColliders");
            Shape[] ground = { new TerrainShapes(origin, terrain.terrainData).Ground() };
            return trees == null || trees.boolValue
                       ? ground.Concat(Trees(origin, terrain.terrainData))
                       : ground;
        }

        static IEnumerable<Shape> Trees(Vector3 origin, TerrainData data)
        {
            GameObject[] prefabs = data.treePrototypes.Select(each => each.prefab).ToArray();
            Shape[][] shapes = prefabs.Select(ShapesOf).ToArray();
            foreach (TreeInstance tree in data.treeInstances)
            {
                Vector3 foot = origin + Vector3.Scale(tree.position, data.size);
                var scale = new Vector3(tree.widthScale, tree.heightScale, tree.widthScale);
                Quaternion turn = Quaternion.Euler(0, tree.rotation * Mathf.Rad2Deg, 0);
                foreach (Shape shape in shapes[tree.prototypeIndex])
                {
                    Vector3 root = prefabs[tree.prototypeIndex].transform.position;
                    var copy = new Shape();
                    copy.Points.AddRange(
                        shape.Points.Select(at => foot + turn * Vector3.Scale(at - root, scale)));
                    copy.Triangles.AddRange(shape.Triangles);
                    yield return copy;
                }
            }
        }

        static Shape[] ShapesOf(GameObject prefab)
        {
            if (prefab == null)
                return new Shape[0];
            return prefab.GetComponentsInChildren<Collider>()
                .Where(each => each.enabled && !each.isTrigger)
                .Select(Shape.Of)
                .ToArray();
        }

        Shape Ground()
        {
            Divide(0, 0, cells);
            foreach ((int x, int z, int side) in squares)
                AddSquare(x, z, side);
            return ground;
        }

        void Divide(int x, int z, int side)
        {
            bool whole = IsPlain(x, z, side);
            for (int i = 0, half = side / 2; i < 4; i++)
            {
                if (whole)
                    Corner(x + i % 2 * side, z + i / 2 * side);
                else if (half > 0)
                    Divide(x + i % 2 * half, z + i / 2 * half, half);
            }
            if (whole)
                squares.Add((x, z, side));
        }

        // Whether it has no hole, and is near enough to its two triangles.
        bool IsPlain(int x, int z, int side)
        {
            float first = heights[z, x], last = heights[z + side, x + side];
            for (int j = 0; j <= side; j++)
            {
                for (int i = 0; i <= side; i++)
                {
                    float third = i > j ? heights[z, x + side] : heights[z + side, x];
                    float flat =
                        first +
                        ((third - first) * Math.Max(i, j) + (last - third) * Math.Min(i, j)) / side;
                    if (Math.Abs(heights[z + j, x + i] - flat) * size.y > Shape.Tolerance ||
                        (i < side && j < side && !solid[z + j, x + i]))
                        return false;
                }
            }
            return true;
        }

        int Key(int x, int z) => z * (cells + 1) + x;

        int Corner(int x, int z)
        {
            if (corners.TryGetValue(Key(x, z), out int index))
                return index;
            var share = new Vector3((float)x / cells, heights[z, x], (float)z / cells);
            ground.Points.Add(origin + Vector3.Scale(share, size));
            return corners[Key(x, z)] = ground.Points.Count - 1;
        }

        // It is a fan through the corners of any smaller neighbours, so that no crack opens.
        void AddSquare(int x, int z, int side)
        {
            var rim = new List<int>();
            int atX = x, atZ = z;
            foreach ((int byX, int byZ) in new[] { (0, 1), (1, 0), (0, -1), (-1, 0) })
                for (int i = 0; i < side; i++, atX += byX, atZ += byZ)
                    if (corners.TryGetValue(Key(atX, atZ), out int index))
                        rim.Add(index);
            int hub = rim.Count == 4 ? rim[0] : Corner(x + side / 2, z + side / 2);
            for (int i = 0; i < rim.Count; i++)
                if (rim[i] != hub && rim[(i + 1) % rim.Count] != hub)
                    ground.Add(hub, rim[i], rim[(i + 1) % rim.Count]);
        }
    }
}
