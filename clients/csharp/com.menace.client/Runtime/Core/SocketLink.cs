#nullable enable
using System;
using System.Net;
using System.Net.Sockets;
using System.Threading.Tasks;

namespace Menace
{
    /// <summary>One TCP connection that never blocks.</summary>
    internal sealed class SocketLink : Link
    {
        const int MaxUnsentBytes = 128 << 20, ReadBytes = 1 << 20;

        readonly Task<Socket> connecting;
        Socket? socket;

        public SocketLink(string host, int port)
        {
            connecting = Task.Run(() => Connect(host, port));
        }

        public override void Close()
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

        public override void Flush()
        {
            if (socket == null || Unsent.Size == 0)
                return;
            SocketError error;
            int sent = socket.Send(Unsent.Data, 0, Unsent.Size, SocketFlags.None, out error);
            if (sent > 0)
                Unsent.RemoveFirst(sent);
        }

        public override string? Receive()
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
            ByteQueue received = MakeRoom(ReadBytes);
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
