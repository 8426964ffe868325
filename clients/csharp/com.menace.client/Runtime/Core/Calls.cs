#nullable enable
using System;

namespace Menace
{
    /// <summary>Where the game has its bodies. Add each one, and Report once a frame.</summary>
    public sealed class Poses
    {
        readonly ByteQueue ids = new ByteQueue(), packed = new ByteQueue();

        /// <summary>With no facing it faces the way that it goes. A Z of NaN is the
        /// floor.</summary>
        public void Add(long id, Point at, float facing = float.NaN)
        {
            AddWord(ids, (int)id);
            AddFloat(at.X);
            AddFloat(at.Y);
            AddFloat(at.Z);
            AddFloat(facing);
        }

        /// <summary>Sends those that have been added, and forgets them.</summary>
        public void Report(Client client)
        {
            client.Begin("poses").Put("ids", ids).Put("packed", packed).Notify();
            ids.Size = packed.Size = 0;
        }

        void AddFloat(float number) => AddWord(packed, new FloatBits { Float = number }.Bits);

        static void AddWord(ByteQueue bytes, int word)
        {
            for (int shift = 0; shift < 32; shift += 8)
                bytes.Add(word >> shift & 0xff);
        }
    }

    /// <summary>Questions about the level. Each is answered in a later Poll.</summary>
    public static class LevelCalls
    {
        /// <summary>The result has `points`, `reached` and `length`.</summary>
        public static void Path(this Client client, Point from, Point to, Action<Reply> done,
                                string? kind = null)
        {
            client.Begin("path").Put("from", from).Put("to", to).Put("kind", kind).Call(done);
        }

        /// <summary>The result has `clear` and, where sight is blocked, `at`.</summary>
        public static void Line(this Client client, Point from, Point to, Action<Reply> done)
        {
            client.Begin("line").Put("from", from).Put("to", to).Call(done);
        }

        /// <summary>The result has `at`, the nearest place to stand.</summary>
        public static void Floor(this Client client, Point at, Action<Reply> done)
        {
            client.Begin("floor").Put("at", at).Call(done);
        }
    }
}
