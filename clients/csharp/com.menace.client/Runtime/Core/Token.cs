#nullable enable
using System.IO;

namespace Menace
{
    public enum ValueKind
    {
        Nil,
        Bool,
        Int,
        Float,
        Text,
        Bytes,
        List,
        Map
    }

    /// <summary>The header of one MessagePack value.</summary>
    internal struct Token
    {
        public ValueKind Kind;
        public int HeaderSize;
        /// <summary>Items, pairs, or bytes after the header.</summary>
        public long Count;

        public long Children => Kind == ValueKind.Map    ? 2 * Count
                                : Kind == ValueKind.List ? Count
                                                         : 0;
        public long Size => HeaderSize + (Kind >= ValueKind.List ? 0 : Count);

        /// <summary>False if the header runs past <paramref name="end"/>.</summary>
        public static bool Read(byte[] data, int at, int end, out Token token)
        {
            int first = data[at];
            token = new Token { HeaderSize = 1 };
            if (first < 0x80 || first >= 0xe0)
                return token.Fixed(ValueKind.Int, 0);
            if (first < 0xa0)
                return token.Fixed(first < 0x90 ? ValueKind.Map : ValueKind.List, first & 0x0f);
            if (first < 0xc0)
                return token.Fixed(ValueKind.Text, first & 0x1f);
            if (first == 0xc1)
                throw new InvalidDataException();
            if (first < 0xc4)
                return token.Fixed(first == 0xc0 ? ValueKind.Nil : ValueKind.Bool, 0);
            if (first < 0xc7)
                return token.Counted(ValueKind.Bytes, 1 << (first - 0xc4), data, at, end);
            if (first < 0xca)
            {
                // An extension reads as bytes, with its type first.
                bool whole = token.Counted(ValueKind.Bytes, 1 << (first - 0xc7), data, at, end);
                token.Count++;
                return whole;
            }
            if (first < 0xcc)
                return token.Fixed(ValueKind.Float, 4 << (first - 0xca));
            if (first < 0xd4)
                return token.Fixed(ValueKind.Int, 1 << (first & 3));
            if (first < 0xd9)
                return token.Fixed(ValueKind.Bytes, 1 + (1 << (first - 0xd4)));
            if (first < 0xdc)
                return token.Counted(ValueKind.Text, 1 << (first - 0xd9), data, at, end);
            return token.Counted(first < 0xde ? ValueKind.List : ValueKind.Map, 2 << (first & 1),
                                 data, at, end);
        }

        public static ulong BigEndian(byte[] data, int at, int width)
        {
            ulong number = 0;
            for (int i = 0; i < width; i++)
                number = number << 8 | data[at + i];
            return number;
        }

        bool Fixed(ValueKind kind, int count)
        {
            Kind = kind;
            Count = count;
            return true;
        }

        bool Counted(ValueKind kind, int width, byte[] data, int at, int end)
        {
            Kind = kind;
            HeaderSize += width;
            if (at + HeaderSize > end)
                return false;
            Count = (long)BigEndian(data, at + 1, width);
            return true;
        }
    }
}
