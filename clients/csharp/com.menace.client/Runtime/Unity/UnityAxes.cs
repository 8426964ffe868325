using System;
using UnityEngine;

namespace Menace.Unity
{
    /// <summary>Conversions between Menace's axes and the scene's.</summary>
    public static class UnityAxes
    {
        /// <summary>MenaceWorld chooses it, by the level's format, before Connected.</summary>
        public static Axes Current { get; private set; } = Axes.Unity;

        internal static void Suit(string levelFile)
        {
            bool gltf = levelFile.EndsWith(".gltf", StringComparison.OrdinalIgnoreCase) ||
                        levelFile.EndsWith(".glb", StringComparison.OrdinalIgnoreCase);
            Current = gltf ? Axes.UnityGltf : Axes.Unity;
        }

        public static Vector3 ToUnity(this Point at)
        {
            Point point = Current.ToEngine(at);
            return new Vector3(point.X, point.Y, point.Z);
        }

        public static Point ToMenace(this Vector3 position) =>
            Current.FromEngine(new Point(position.x, position.y, position.z));

        public static Quaternion Rotation(float facing) => Quaternion.Euler(0, Current.Yaw(facing),
                                                                            0);

        public static float Facing(this Transform body) => Current.Facing(body.eulerAngles.y);

        public static Request Put(this Request request, string key,
                                  Vector3 position) => request.Put(key, position.ToMenace());
    }
}
