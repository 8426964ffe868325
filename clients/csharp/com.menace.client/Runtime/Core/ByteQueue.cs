#nullable enable
using System;

namespace Menace
{
    /// <summary>Bytes whose memory grows and is kept.</summary>
    internal sealed class ByteQueue
    {
        public byte[] Data = new byte[256];
        public int Size;

        public void Reserve(int more)
        {
            if (more > Data.Length - Size)
                Array.Resize(ref Data, Math.Max(2 * Data.Length, Size + more));
        }

        public void Add(byte[] bytes, int at, int size)
        {
            Reserve(size);
            Buffer.BlockCopy(bytes, at, Data, Size, size);
            Size += size;
        }

        /// <summary>Adds a MessagePack format byte, and the number that follows it.</summary>
        public void Add(int format, long number = 0, int width = 0)
        {
            Reserve(1 + width);
            Data[Size] = (byte)(format & 0xff);
            Set(Size + 1, number, width);
            Size += 1 + width;
        }

        public void Set(int at, long number, int width)
        {
            for (int i = width - 1; i >= 0; i--, number >>= 8)
                Data[at + i] = (byte)(number & 0xff);
        }

        public void RemoveFirst(int size)
        {
            Buffer.BlockCopy(Data, size, Data, 0, Size - size);
            Size -= size;
        }
    }
}
