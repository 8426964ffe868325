#nullable enable
using System;
using System.Collections.Generic;
using System.Text;

namespace Menace
{
    /// <summary>Short texts that have been seen before, so that reading one again makes no
    /// garbage. The table starts afresh when it is full.</summary>
    internal static class Texts
    {
        const int LongestKept = 256, MostKept = 16384;

        sealed class Entry
        {
            public byte[] Bytes = Array.Empty<byte>();
            public string Text = "";
        }

        [ThreadStatic]
        static Dictionary<long, Entry>? known;

        public static string Decode(byte[] data, int at, int size)
        {
            if (size > LongestKept)
                return Encoding.UTF8.GetString(data, at, size);
            if (known == null || known.Count == MostKept)
                known = new Dictionary<long, Entry>();
            long hash = size;
            for (int i = 0; i < size; i++)
                hash = unchecked((hash ^ data[at + i]) * 0x100000001b3);
            if (known.TryGetValue(hash, out var entry) && Same(entry.Bytes, data, at, size))
                return entry.Text;
            entry = new Entry { Bytes = new byte[size] };
            Buffer.BlockCopy(data, at, entry.Bytes, 0, size);
            known[hash] = entry;
            return entry.Text = Encoding.UTF8.GetString(data, at, size);
        }

        static bool Same(byte[] bytes, byte[] data, int at, int size)
        {
            if (bytes.Length != size)
                return false;
            for (int i = 0; i < size; i++)
                if (bytes[i] != data[at + i])
                    return false;
            return true;
        }
    }
}
