#nullable enable
using System;
using System.Text;

namespace Menace
{
    /// <summary>The call that is being written: put its arguments, then Call or Notify. A client
    /// has one, which each Begin starts again. Inside a list, pass null for the key.</summary>
    public sealed class Request
    {
        const int MaxDepth = 64;

        struct Group
        {
            public int CountAt, Count;
            public bool IsMap;
        }

        readonly Client client;
        readonly Group[] open = new Group[MaxDepth];
        int depth;

        /// <summary>The method and its parameters: what calls and notifications share.</summary>
        internal readonly ByteQueue Bytes = new ByteQueue();
        internal string Method = "";

        internal Request(Client client)
        {
            this.client = client;
        }

        /// <summary>Sends it. A later Poll calls <paramref name="done"/>, exactly once.</summary>
        public void Call(Action<Reply>? done = null) => client.Send(Finish(), true, done);

        /// <summary>Sends it, with no reply. If it fails, the client raises Warning.</summary>
        public void Notify() => client.Send(Finish(), false, null);

        public Request Put(string? key, bool value) => Item(key, value? 0xc3: 0xc2);

        public Request Put(string? key, long value)
        {
            if (value >= -32 && value < 128)
                return Item(key, (int)value);
            return value >= int.MinValue && value <= int.MaxValue ? Item(key, 0xd2, value, 4)
                                                                  : Item(key, 0xd3, value, 8);
        }

        public Request Put(string? key,
                           float value) => Item(key, 0xca, new FloatBits { Float = value }.Bits, 4);

        public Request Put(string? key, double value) => Item(key, 0xcb,
                                                              BitConverter.DoubleToInt64Bits(value),
                                                              8);

        /// <summary>Null is nil, which the server takes as absent.</summary>
        public Request Put(string? key, string? text)
        {
            if (text == null)
                return Item(key, 0xc0);
            StartItem(key);
            AddText(text);
            return this;
        }

        public Request Put(string? key, Point at) =>
            List(key).Put(null, at.X).Put(null, at.Y).Put(null, at.Z).End();

        /// <summary>A point with no height: on a mesh, the lowest floor there.</summary>
        public Request Put(string? key, float x,
                           float y) => List(key).Put(null, x).Put(null, y).End();

        public Request Put(string? key, byte[] bytes)
        {
            Item(key, 0xc6, bytes.Length, 4).Bytes.Add(bytes, 0, bytes.Length);
            return this;
        }

        internal Request Put(string key, ByteQueue bytes)
        {
            Item(key, 0xc6, bytes.Size, 4).Bytes.Add(bytes.Data, 0, bytes.Size);
            return this;
        }

        public Request Put(string? key, Value value)
        {
            if (value.IsNil)
                return Item(key, 0xc0);
            StartItem(key);
            ArraySegment<byte> encoded = value.Encoded;
            Bytes.Add(encoded.Array!, encoded.Offset, encoded.Count);
            return this;
        }

        /// <summary>What is put from here to End goes inside it.</summary>
        public Request List(string? key) => Item(key, 0xdd, 0, 4).Open(false);

        /// <summary>What is put from here to End goes inside it.</summary>
        public Request Map(string? key) => Item(key, 0xdf, 0, 4).Open(true);

        public Request End()
        {
            if (depth == 0)
                throw new InvalidOperationException("There is no list or map to end.");
            depth--;
            Bytes.Set(open[depth].CountAt, open[depth].Count, 4);
            return this;
        }

        internal Request Start(string method)
        {
            Method = method;
            Bytes.Size = depth = 0;
            AddText(method);
            Bytes.Add(0x91);
            Bytes.Add(0xdf, 0, 4);
            return Open(true);
        }

        internal Request Finish()
        {
            if (depth != 1)
                throw new InvalidOperationException("Each List and Map needs one End.");
            return End();
        }

        Request Open(bool isMap)
        {
            if (depth == MaxDepth)
                throw new InvalidOperationException("Lists and maps nest at most 64 deep.");
            open[depth++] = new Group { CountAt = Bytes.Size - 4, IsMap = isMap };
            return this;
        }

        Request Item(string? key, int format, long number = 0, int width = 0)
        {
            StartItem(key);
            Bytes.Add(format, number, width);
            return this;
        }

        void StartItem(string? key)
        {
            if (depth == 0)
                throw new InvalidOperationException("This call has been sent. Begin another.");
            if (open[depth - 1].IsMap != (key != null))
                throw new ArgumentException("A map's items need keys, and a list's have none.");
            open[depth - 1].Count++;
            if (key != null)
                AddText(key);
        }

        void AddText(string text)
        {
            int size = Encoding.UTF8.GetByteCount(text);
            Bytes.Add(size < 32 ? 0xa0 + size : 0xdb, size, size < 32 ? 0 : 4);
            Bytes.Reserve(size);
            Bytes.Size += Encoding.UTF8.GetBytes(text, 0, text.Length, Bytes.Data, Bytes.Size);
        }
    }
}
