using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Menace.Unity
{
    /// <summary>Writes the open scenes' fixed colliders as level.obj, and their markers into
    /// world.yaml.</summary>
    public static class MenaceExporter
    {
        const string LevelFile = "level.obj", WorldFile = "world.yaml", FolderKey = "Menace.Folder";
        const int MostTerrainCells = 256;

        // The corner with index i is at the high end of x, y and z where i has bits 0, 1 and 2.
        static readonly int[] BoxTriangles = { 2, 6, 7, 2, 7, 3, 0, 1, 5, 0, 5, 4,
                                               0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6,
                                               0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5 };

        [MenuItem("Tools/Menace/Export World...")]
        public static void AskAndExport()
        {
            string folder = EditorUtility.SaveFolderPanel(
                "The world's folder", SessionState.GetString(FolderKey, ""), "");
            if (string.IsNullOrEmpty(folder))
                return;
            SessionState.SetString(FolderKey, folder);
            Export(folder);
        }

        public static void Export(string folder)
        {
            var level = new LevelWriter();
            foreach (Collider collider in InOpenScenes<Collider>().Where(IsFixed))
                AddCollider(level, collider);
            foreach (MenaceMarker marker in InOpenScenes<MenaceMarker>())
                AddMarker(level, marker);
            if (level.Triangles == 0)
            {
                Debug.LogError("Menace: there is no fixed collider to export.");
                return;
            }
            string path = Path.Combine(folder, WorldFile);
            string old = File.Exists(path) ? File.ReadAllText(path) : null;
            Directory.CreateDirectory(folder);
            File.WriteAllText(Path.Combine(folder, LevelFile), level.Obj);
            File.WriteAllText(path, level.World(LevelFile, old));
            Debug.Log(
                $"Menace: exported {level.Triangles} triangles. Run: menace serve \"{folder}\"");
        }

        // In the hierarchy's order, so that an unchanged scene gives the same files.
        static IEnumerable<T> InOpenScenes<T>()
        {
            IEnumerable<int> indices = Enumerable.Range(0, SceneManager.sceneCount);
            return indices.Select(SceneManager.GetSceneAt)
                .Where(scene => scene.isLoaded)
                .SelectMany(scene => scene.GetRootGameObjects())
                .Where(root => root.activeInHierarchy)
                .SelectMany(root => root.GetComponentsInChildren<T>());
        }

        static bool IsFixed(Collider collider)
        {
            return collider.enabled && !collider.isTrigger && collider.attachedRigidbody == null &&
                   !(collider is CharacterController) &&
                   collider.GetComponentInParent<MenaceMarker>() == null;
        }

        static void AddCollider(LevelWriter level, Collider collider)
        {
            var box = collider as BoxCollider;
            var mesh = collider as MeshCollider;
            var terrain = collider as TerrainCollider;
            Transform place = collider.transform;
            if (box != null)
                AddShape(level, place, Corners(box.center, box.size), BoxTriangles);
            else if (mesh != null && mesh.sharedMesh != null)
                AddShape(level, place, mesh.sharedMesh.vertices, mesh.sharedMesh.triangles);
            else if (terrain != null && terrain.terrainData != null)
                AddTerrain(level, place.position, terrain.terrainData);
            else if (mesh == null && terrain == null)
                level.AddMesh(ToMenace(Corners(collider.bounds.center, collider.bounds.size)),
                              BoxTriangles);
        }

        static void AddShape(LevelWriter level, Transform place, IEnumerable<Vector3> points,
                             int[] triangles)
        {
            bool mirrored = place.localToWorldMatrix.determinant < 0;
            level.AddMesh(ToMenace(points.Select(point => place.TransformPoint(point))),
                          mirrored ? Enumerable.Reverse(triangles).ToArray() : triangles);
        }

        static void AddTerrain(LevelWriter level, Vector3 origin, TerrainData data)
        {
            int cells = Mathf.Min(data.heightmapResolution - 1, MostTerrainCells), row = cells + 1;
            var points = new List<Vector3>();
            var triangles = new List<int>();
            for (int i = 0; i < row * row; i++)
            {
                int x = i % row, z = i / row;
                float u = (float)x / cells, v = (float)z / cells;
                points.Add(origin + new Vector3(u * data.size.x, data.GetInterpolatedHeight(u, v),
                                                v * data.size.z));
                if (x < cells && z < cells)
                    triangles.AddRange(new[] { i, i + row, i + row + 1, i, i + row + 1, i + 1 });
            }
            level.AddMesh(ToMenace(points), triangles);
        }

        static void AddMarker(LevelWriter level, MenaceMarker marker)
        {
            Transform place = marker.transform;
            Point at = place.position.ToMenace();
            IEnumerable<int> children = Enumerable.Range(0, place.childCount);
            switch (marker.role)
            {
            case MenaceMarker.Role.Spawn:
                level.AddSpawn(marker.kind, marker.label, at, place.Facing(),
                               marker.route == null ? "" : marker.route.LabelOrName);
                break;
            case MenaceMarker.Role.Place:
                level.AddPlace(marker.kind, marker.label, at, place.Facing());
                break;
            case MenaceMarker.Role.Route:
                level.AddRoute(marker.LabelOrName,
                               ToMenace(children.Select(i => place.GetChild(i).position)));
                break;
            case MenaceMarker.Role.Zone:
                level.AddZone(marker.LabelOrName,
                              ToMenace(Corners(place.position, place.lossyScale)));
                break;
            }
        }

        static IEnumerable<Vector3> Corners(Vector3 centre, Vector3 size)
        {
            for (int i = 0; i < 8; i++)
                yield return centre + new Vector3(((i & 1) - 0.5f) * Mathf.Abs(size.x),
                                                  ((i >> 1 & 1) - 0.5f) * Mathf.Abs(size.y),
                                                  ((i >> 2) - 0.5f) * Mathf.Abs(size.z));
        }

        static List<Point> ToMenace(IEnumerable<Vector3> positions) =>
            positions.Select(UnityAxes.ToMenace).ToList();
    }
}
