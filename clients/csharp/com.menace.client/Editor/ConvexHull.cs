using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Menace.Unity
{
    /// <summary>What a convex mesh collider is to Unity's physics.</summary>
    sealed class ConvexHull
    {
        const double Flat = 0.001; // metres; a point that is nearer to a face lies in it

        readonly List<Vector3> points;
        List<(int A, int B, int C)> faces = new List<(int, int, int)>();

        ConvexHull(List<Vector3> points) => this.points = points;

        /// <summary>A shape with no volume is returned as it is.</summary>
        public static Shape Of(Shape shape)
        {
            var hull = new ConvexHull(shape.Points);
            if (shape.Points.Count < 4 || !hull.Start())
                return shape;
            // The furthest first, so that most points are then inside, and no face is a sliver.
            Vector3 middle = shape.Points.Aggregate((a, b) => a + b) * (1f / shape.Points.Count);
            foreach (int i in hull.All.OrderByDescending(
                         i => (shape.Points[i] - middle).sqrMagnitude))
                hull.TakeIn(i);
            var result = new Shape();
            result.Points.AddRange(shape.Points);
            foreach ((int a, int b, int c) in hull.faces)
                result.Add(a, b, c);
            return result;
        }

        IEnumerable<int> All => Enumerable.Range(0, points.Count);

        int Furthest(Func<int, double> measure) => All.OrderByDescending(measure).First();

        Vector3 Normal(int a, int b, int c) => Vector3.Cross(points[b] - points[a],
                                                             points[c] - points[a]);

        double Height((int A, int B, int C)face, int point)
        {
            Vector3 normal = Normal(face.A, face.B, face.C);
            return Vector3.Dot(normal, points[point] - points[face.A]) /
                   Math.Sqrt(normal.sqrMagnitude);
        }

        // With a tetrahedron that is about as large as any.
        bool Start()
        {
            int a = Furthest(i => (points[i] - points[0]).sqrMagnitude);
            int b = Furthest(i => (points[i] - points[a]).sqrMagnitude);
            int c = Furthest(i => Normal(a, b, i).sqrMagnitude);
            int d = Furthest(i => Math.Abs(Height((a, b, c), i)));
            double height = Height((a, b, c), d);
            if (height > 0)
                (a, b) = (b, a);
            faces.AddRange(new[] { (a, b, c), (b, a, d), (c, b, d), (a, c, d) });
            return Math.Abs(height) > Flat;
        }

        // The faces that the point sees give way to a cone from it to their rim.
        void TakeIn(int point)
        {
            if (!faces.Any(face => Height(face, point) > Flat))
                return;
            ILookup<bool, (int A, int B, int C)> seen =
                faces.ToLookup(face => Height(face, point) > Flat / 100);
            var edges = seen[true]
                            .SelectMany(face => new[] { (face.A, face.B), (face.B, face.C),
                                                        (face.C, face.A) })
                            .ToList();
            var inner = new HashSet<(int, int)>(edges);
            faces = seen[false].ToList();
            foreach ((int from, int to) in edges)
                if (!inner.Contains((to, from)))
                    faces.Add((from, to, point));
        }
    }
}
