#nullable enable
using System.IO;

namespace Menace
{
    /// <summary>What carries a client's MessagePack, and cuts it into messages.</summary>
    internal abstract class Link
    {
        const int MaxMessageBytes = 256 << 20;

        public readonly ByteQueue Unsent = new ByteQueue();

        readonly ByteQueue received = new ByteQueue();
        // The next message's start, how far it has been scanned, and the values it still owes.
        int start, scanned;
        long owed = 1;

        public abstract void Close();
        /// <summary>Sends what it can. A failure shows in the next Receive.</summary>
        public abstract void Flush();
        /// <summary>Takes in the bytes that have come. Returns null, or why it failed.</summary>
        public abstract string? Receive();

        /// <summary>False if no whole message has come. Throws InvalidDataException.</summary>
        public bool NextMessage(out Value message)
        {
            message = new Value(received.Data, start);
            while (owed > 0)
            {
                Token token;
                if (scanned == received.Size ||
                    !Token.Read(received.Data, scanned, received.Size, out token))
                    return false;
                if (scanned - start + token.Size + token.Children + owed > MaxMessageBytes)
                    throw new InvalidDataException();
                if (scanned + token.Size > received.Size)
                    return false;
                scanned += (int)token.Size;
                owed += token.Children - 1;
            }
            start = scanned;
            owed = 1;
            return true;
        }

        /// <summary>Gives the queue that bytes are received into.</summary>
        protected ByteQueue MakeRoom(int bytes)
        {
            received.RemoveFirst(start);
            scanned -= start;
            start = 0;
            received.Reserve(bytes);
            return received;
        }
    }
}
