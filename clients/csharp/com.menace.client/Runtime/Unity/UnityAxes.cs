using UnityEngine;

namespace Menace.Unity
{
    /// <summary>Menace's [x, y, z] is Unity's (x, z, -y): a map looks the same from
    /// above.</summary>
    public static class UnityAxes
    {
        public static Vector3 ToUnity(this Point at)
        {
            Point point = Axes.Unity.ToEngine(at);
            return new Vector3(point.X, point.Y, point.Z);
        }

        public static Point ToMenace(this Vector3 position) =>
            Axes.Unity.FromEngine(new Point(position.x, position.y, position.z));

        public static Quaternion Rotation(float facing) => Quaternion.Euler(0,
                                                                            Axes.Unity.Yaw(facing),
                                                                            0);

        public static float Facing(this Transform body) => Axes.Unity.Facing(body.eulerAngles.y);

        public static Request Put(this Request request, string key,
                                  Vector3 position) => request.Put(key, position.ToMenace());
    }
}
