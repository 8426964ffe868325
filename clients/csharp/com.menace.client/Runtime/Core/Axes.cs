#nullable enable
namespace Menace
{
    /// <summary>Metres, with Z up, unless it has been converted for an engine.</summary>
    public struct Point
    {
        public float X, Y, Z;

        public Point(float x, float y, float z = 0)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public override string ToString() => $"({X}, {Y}, {Z})";
    }

    /// <summary>Conversion between Menace's axes and an engine's. None of them mirrors the level.
    /// A yaw is the engine's rotation about its up axis, in degrees from 0 to 360.</summary>
    public sealed class Axes
    {
        public static readonly Axes Unity = new Axes(1, true, -1, 1, 90);
        /// <summary>For a glTF level. Unity negates X on the way to and from that format, so the
        /// scene is half a turn from the other conversion.</summary>
        public static readonly Axes UnityGltf = new Axes(1, true, 1, 1, 270) { xSign = -1 };
        public static readonly Axes Godot = new Axes(1, true, 1, -1, 270);

        readonly float scale, ySign, yawSign, yawOffset;
        readonly bool yUp;
        float xSign = 1;

        /// <summary><paramref name="ySign"/> is -1 where the engine's second level axis runs
        /// against Menace's y. <paramref name="yawOffset"/> is the yaw at facing 0.</summary>
        public Axes(float unitsPerMetre, bool yUp, int ySign, int yawSign, float yawOffset)
        {
            scale = unitsPerMetre;
            this.yUp = yUp;
            this.ySign = ySign;
            this.yawSign = yawSign;
            this.yawOffset = yawOffset;
        }

        /// <summary>A 2D engine whose y runs down the screen, such as Godot.</summary>
        public static Axes Pixels(float pixelsPerMetre) => new Axes(pixelsPerMetre, false, 1, 1, 0);

        public Point ToEngine(Point at)
        {
            float x = at.X * scale * xSign, y = at.Y * scale * ySign, z = at.Z * scale;
            return yUp ? new Point(x, z, y) : new Point(x, y, z);
        }

        public Point FromEngine(Point at)
        {
            float y = yUp ? at.Z : at.Y, z = yUp ? at.Y : at.Z;
            return new Point(at.X / scale * xSign, y / scale * ySign, z / scale);
        }

        public float Yaw(float facing) => Wrap(yawOffset + yawSign * facing);

        public float Facing(float yaw) => Wrap((yaw - yawOffset) * yawSign);

        internal static float Wrap(float degrees) => (degrees % 360 + 360) % 360;
    }
}
