#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Menace
{
    /// <summary>A view of something that the server sent, valid until the handler that was given
    /// it returns. No reader fails: a missing key or item is nil, and a value of another kind
    /// reads as 0, false or "".</summary>
    public struct Value
    {
        readonly byte[] data;
        readonly int at;

        internal Value(byte[] data, int at)
        {
            this.data = data;
            this.at = at;
        }

        public ValueKind Kind => Head.Kind;
        public bool IsNil => Kind == ValueKind.Nil;
        /// <summary>The items in a list, or the pairs in a map.</summary>
        public int Count => Kind >= ValueKind.List ? (int)Head.Count : 0;
        public bool Bool => data != null && data[at] == 0xc3;
        public int Int => (int)Long;
        public long Long => (long)Double;
        public float Float => (float)Double;
        public Point Point => new Point(this[0].Float, this[1].Float, this[2].Float);

        public double Double
        {
            get {
                Token token = Head;
                if (token.Kind != ValueKind.Int && token.Kind != ValueKind.Float)
                    return 0;
                int width = (int)token.Count, spare = 64 - 8 * width;
                if (width == 0)
                    return unchecked((sbyte)data[at]);
                long bits = unchecked((long)Token.BigEndian(data, at + 1, width));
                if (token.Kind == ValueKind.Int)
                    return data[at] < 0xd0 ? (double)unchecked((ulong)bits)
                                           : bits << spare >> spare;
                return width == 8 ? BitConverter.Int64BitsToDouble(bits)
                                  : new FloatBits { Bits = unchecked((int)bits) }.Float;
            }
        }

        public string Text
        {
            get {
                ArraySegment<byte> bytes = Bytes;
                return bytes.Count == 0 ? "" : Texts.Decode(data, bytes.Offset, bytes.Count);
            }
        }

        public ArraySegment<byte> Bytes
        {
            get {
                Token token = Head;
                return token.Kind == ValueKind.Text || token.Kind == ValueKind.Bytes
                           ? new ArraySegment<byte>(data, at + token.HeaderSize, (int)token.Count)
                           : default(ArraySegment<byte>);
            }
        }

        public Value this[string key]
        {
            get
            {
                for (Items items = GetEnumerator(); items.MoveNext();)
                    if (items.Key.Is(key))
                        return items.Current;
                return default(Value);
            }
        }

        /// <summary>This walks the list. To visit every item, use foreach.</summary>
        public Value this[int index]
        {
            get
            {
                foreach (Value item in this)
                    if (index-- == 0)
                        return item;
                return default(Value);
            }
        }

        public Items GetEnumerator() => new Items(this);

        /// <summary>A copy that can be kept.</summary>
        public Value Keep()
        {
            byte[]? store = null;
            return CopyTo(ref store);
        }

        public bool Is(string text)
        {
            ArraySegment<byte> bytes = Bytes;
            if (bytes.Array == null || bytes.Count < text.Length)
                return false;
            for (int i = 0; i < text.Length; i++)
                if (text[i] >= 0x80 || text[i] != data[bytes.Offset + i])
                    return text[i] >= 0x80 && Text == text;
            return bytes.Count == text.Length;
        }

        internal ArraySegment<byte> Encoded =>
            data == null ? default(ArraySegment<byte>) : new ArraySegment<byte>(data, at, End - at);

        internal Value CopyTo(ref byte[]? store)
        {
            if (data == null)
                return this;
            int size = End - at;
            if (store == null || store.Length < size)
                store = new byte[2 * size];
            Buffer.BlockCopy(data, at, store, 0, size);
            return new Value(store, 0);
        }

        Token Head
        {
            get {
                Token token = default(Token);
                if (data != null)
                    Token.Read(data, at, data.Length, out token);
                return token;
            }
        }

        int End
        {
            get {
                int end = at;
                for (long owed = 1; owed > 0; owed--)
                {
                    Token token;
                    Token.Read(data, end, data.Length, out token);
                    owed += token.Children;
                    end += (int)token.Size;
                }
                return end;
            }
        }

        /// <summary>Walks a list, or a map's values with their keys.</summary>
        public struct Items
        {
            readonly bool isMap;
            int left;
            bool started;

            internal Items(Value group) : this()
            {
                isMap = group.Kind == ValueKind.Map;
                left = group.Count;
                Current = new Value(group.data, group.at + group.Head.HeaderSize);
            }

            public Value Key { get; private set; }
            public Value Current { get; private set; }

            public bool MoveNext()
            {
                if (left == 0)
                    return false;
                if (started)
                    Current = new Value(Current.data, Current.End);
                if (isMap)
                {
                    Key = Current;
                    Current = new Value(Key.data, Key.End);
                }
                left--;
                return started = true;
            }

            internal Value Next() => MoveNext() ? Current : default(Value);
        }
    }

    [StructLayout(LayoutKind.Explicit)]
    internal struct FloatBits
    {
        [FieldOffset(0)]
        public int Bits;
        [FieldOffset(0)]
        public float Float;
    }
}
