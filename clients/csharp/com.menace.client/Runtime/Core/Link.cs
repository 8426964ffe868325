#nullable enable
using System;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Threading.Tasks;

namespace Menace
{
    /// <summary>One TCP connection that carries MessagePack and never blocks.</summary>
    internal sealed class Link
    {
        const int MaxMessageBytes = 256 << 20, MaxUnsentBytes = 128 << 20, ReadBytes = 1 << 20;

        public readonly ByteQueue Unsent = new ByteQueue();

        readonly ByteQueue received = new ByteQueue();
        readonly Task<Socket> connecting;
        Socket? socket;
        // The next message's start, how far it has been scanned, and the values it still owes.
        int start, scanned;
        long owed = 1;

        public Link(string host, int port)
        {
            connecting = Task.Run(() => Connect(host, port));
        }

        public void Close()
        {
            Flush();
            if (socket != null)
                socket.Close();
            else
                connecting.ContinueWith(task =>
                                        {
                                            if (task.Exception == null)
                                                task.Result.Close();
                                        });
        }

        /// <summary>Sends what it can. A failure shows in the next Receive.</summary>
        public void Flush()
        {
            if (socket == null || Unsent.Size == 0)
                return;
            SocketError error;
            int sent = socket.Send(Unsent.Data, 0, Unsent.Size, SocketFlags.None, out error);
            if (sent > 0)
                Unsent.RemoveFirst(sent);
        }

        /// <summary>Takes in the bytes that have come. Returns null, or why it failed.</summary>
        public string? Receive()
        {
            if (Unsent.Size > MaxUnsentBytes)
                return "the server is not reading";
            if (!connecting.IsCompleted)
                return null;
            if (connecting.Exception != null)
                return connecting.Exception.GetBaseException().Message;
            socket = connecting.Result;
            Flush();
            // Asked first, because Mono makes garbage when a read would block.
            if (!socket.Poll(0, SelectMode.SelectRead))
                return null;
            received.RemoveFirst(start);
            scanned -= start;
            start = 0;
            received.Reserve(ReadBytes);
            SocketError error;
            int size = socket.Receive(received.Data, received.Size, ReadBytes, SocketFlags.None,
                                      out error);
            if (error == SocketError.WouldBlock)
                return null;
            if (error != SocketError.Success)
                return new SocketException((int)error).Message;
            received.Size += size;
            return size > 0 ? null : "the server closed the connection";
        }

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

        static async Task<Socket> Connect(string host, int port)
        {
            IPAddress[] addresses = await Dns.GetHostAddressesAsync(host);
            // IPv4 first, because that is where a server listens unless told.
            Array.Sort(addresses, (a, b) => a.AddressFamily.CompareTo(b.AddressFamily));
            var failure = new SocketException((int)SocketError.HostNotFound);
            foreach (IPAddress address in addresses)
            {
                Socket? attempt = null;
                try
                {
                    attempt =
                        new Socket(address.AddressFamily, SocketType.Stream, ProtocolType.Tcp);
                    await Task.Factory.FromAsync(attempt.BeginConnect(address, port, null, null),
                                                 attempt.EndConnect);
                    attempt.SetSocketOption(SocketOptionLevel.Socket, SocketOptionName.KeepAlive,
                                            true);
                    attempt.NoDelay = true;
                    attempt.Blocking = false;
                    return attempt;
                }
                catch (SocketException exception)
                {
                    attempt?.Close();
                    failure = exception;
                }
            }
            throw failure;
        }
    }
}
