using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Menace.Unity
{
    /// <summary>Triangles in the scene's space, each clockwise as seen from outside.</summary>
    sealed class Shape
    {
        /// <summary>How far, in metres, a curved surface may be from its triangles.</summary>
        public const float Tolerance = 0.05f;

        // The corner with index i is at the high end of x, y and z where i has bits 0, 1 and 2.
        static readonly int[] BoxTriangles = { 2, 6, 7, 2, 7, 3, 0, 1, 5, 0, 5, 4,
                                               0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6,
                                               0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5 };

        public readonly List<Vector3> Points = new List<Vector3>();
        public readonly List<int> Triangles = new List<int>();

        /// <summary>It is empty for a collider of a sort that has no fixed shape.</summary>
        public static Shape Of(Collider collider)
        {
            Transform place = collider.transform;
            if (collider is BoxCollider box)
                return Placed(place, Corners(box.center, box.size), BoxTriangles);
            if (collider is SphereCollider ball)
                return Capsule(place, ball.center, ball.radius, 0, -1);
            if (collider is CapsuleCollider pill)
                return Capsule(place, pill.center, pill.radius, pill.height, pill.direction);
            if (!(collider is MeshCollider mesh) || mesh.sharedMesh == null)
                return new Shape();
            Shape shape = Placed(place, mesh.sharedMesh.vertices, mesh.sharedMesh.triangles);
            return mesh.convex ? ConvexHull.Of(shape) : shape;
        }

        public static IEnumerable<Vector3> Corners(Vector3 centre, Vector3 size)
        {
            for (int i = 0; i < 8; i++)
                yield return centre + new Vector3(((i & 1) - 0.5f) * Mathf.Abs(size.x),
                                                  ((i >> 1 & 1) - 0.5f) * Mathf.Abs(size.y),
                                                  ((i >> 2) - 0.5f) * Mathf.Abs(size.z));
        }

        public void Add(int a, int b, int c)
        {
            Triangles.Add(a);
            Triangles.Add(b);
            Triangles.Add(c);
        }

        static Shape Placed(Transform place, IEnumerable<Vector3> points, int[] triangles)
        {
            var shape = new Shape();
            shape.Points.AddRange(points.Select(point => place.TransformPoint(point)));
            bool mirrored = place.localToWorldMatrix.determinant < 0;
            shape.Triangles.AddRange(mirrored ? Enumerable.Reverse(triangles) : triangles);
            return shape;
        }

        // Unity keeps these round: the radius grows by the largest scale across the axis. A sphere
        // has the axis -1.
        static Shape Capsule(Transform place, Vector3 centre, float radius, float height, int axis)
        {
            Vector3 scale = place.lossyScale;
            float[] scales = { Mathf.Abs(scale.x), Mathf.Abs(scale.y), Mathf.Abs(scale.z) };
            radius = Mathf.Abs(radius) * scales.Where((_, i) => i != axis).Max();
            axis = axis < 0 ? 1 : axis;
            Vector3[] axes = { new Vector3(1, 0, 0), Vector3.up, Vector3.forward };
            Vector3 Axis(int next) => place.rotation * axes[(axis + next) % 3];
            return Lathe(place.TransformPoint(centre), Axis(0), Axis(1), Axis(2), radius,
                         Math.Max(height * scales[axis] / 2 - radius, 0));
        }

        // Rings from one pole to the other. Those of each half are `reach` further from the middle.
        static Shape Lathe(Vector3 middle, Vector3 along, Vector3 across, Vector3 third,
                           float radius, float reach)
        {
            double most = 2 * Math.Acos(1 - Math.Min(Tolerance / 2 / radius, 1));
            int quarter = (int)Math.Min(Math.Max(Math.Ceiling(Math.PI / 2 / most), 2), 64);
            int sides = 4 * quarter, rings = 2 * quarter + 2;
            double step = Math.PI / 2 / quarter;
            var shape = new Shape();
            for (int ring = 0; ring < rings; ring++)
            {
                bool upper = ring > quarter;
                double rise = (ring - quarter - (upper ? 1 : 0)) * step;
                Vector3 hub =
                    middle + along * ((float)Math.Sin(rise) * radius + (upper ? reach : -reach));
                for (int side = 0; side < sides; side++)
                {
                    Vector3 way = across * (float)Math.Cos(side * step) +
                                  third * (float)Math.Sin(side * step);
                    shape.Points.Add(hub + way * ((float)Math.Cos(rise) * radius));
                    if (ring == 0 || (ring == quarter + 1 && reach == 0))
                        continue;
                    int here = ring * sides + side, next = ring * sides + (side + 1) % sides;
                    if (ring > 1)
                        shape.Add(here - sides, next - sides, next);
                    if (ring < rings - 1)
                        shape.Add(here - sides, next, here);
                }
            }
            return shape;
        }
    }
}
