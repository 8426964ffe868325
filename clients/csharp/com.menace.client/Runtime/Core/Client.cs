#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;

namespace Menace
{
    public enum ClientState
    {
        /// <summary>The first attempt: calls wait for it.</summary>
        Connecting,
        Connected,
        /// <summary>Calls fail, and notifications are dropped.</summary>
        Reconnecting,
        /// <summary>By Dispose, a refused hello, or the end of its own world.</summary>
        Closed
    }

    /// <summary>The connection to a server. Use it from one thread, and call Poll each frame:
    /// every handler runs inside Poll. Only disposing of a sidecar blocks.</summary>
    public sealed class Client : IDisposable
    {
        const int Protocol = 1, HelloCall = 0;
        const double HelloSeconds = 5, FirstRetrySeconds = 0.1, LastRetrySeconds = 2;
        // A game that stalls while it loads must not blame the server for that time.
        const double LongestStepSeconds = 0.25;
        const double AliveEverySeconds = 0.05;

        public readonly Mirror Mirror = new Mirror();
        public readonly Events Events = new Events();

        readonly string host = "127.0.0.1";
        readonly Sidecar? sidecar;
        readonly string? failureToRun;
        readonly double startSeconds;
        readonly Request request;
        readonly Dictionary<int, Action<Reply>?> calls = new Dictionary<int, Action<Reply>?>();
        readonly Queue<Action<Reply>> failedCalls = new Queue<Action<Reply>>();
        readonly ByteQueue subscription = new ByteQueue();
        ByteQueue? waiting; // calls, while its sidecar starts
        string? token;
        int port;
        Link? link;
        int lastNumber;
        long polledAt = Stopwatch.GetTimestamp();
        double sinceAliveSeconds, secondsLeft, retrySeconds = FirstRetrySeconds;
        bool polling, serverWaits;

        /// <summary>Starts to connect. With the Key of an earlier client, it is that one.</summary>
        public Client(string host = "127.0.0.1", int port = 7777, string? token = null,
                      string? key = null)
        {
            this.host = host;
            this.port = port;
            this.token = string.IsNullOrEmpty(token) ? null : token;
            Key = key;
            request = new Request(this);
            StartAttempt();
        }

        Client(Sidecar sidecar, string? failureToRun, double startSeconds)
        {
            this.sidecar = sidecar;
            this.failureToRun = failureToRun;
            this.startSeconds = secondsLeft = startSeconds;
            request = new Request(this);
            waiting = new ByteQueue();
        }

        Client(LocalLink local)
        {
            request = new Request(this);
            SayHello(local);
        }

        /// <summary>Opens a world in this process: a pack or, if its level is `rows`, a file, a
        /// folder or a built-in name. If it does not open, or ends later, Disconnected says why and
        /// the State is Closed.</summary>
        public static Client OpenLocal(string world, LocalOptions? options = null) =>
            new Client(new LocalLink(world, options ?? new LocalOptions()));

        /// <summary>Starts `PROGRAM serve --embedded OPTIONS... -- WORLD`, and connects once it
        /// listens. If it does not start, or ends later, Disconnected says why and the State is
        /// Closed. The program defaults to $MENACE, and then to `menace` on the PATH.</summary>
        public static Client Launch(string world, string? program = null,
                                    IEnumerable<string>? options = null, double startSeconds = 60)
        {
            var sidecar = new Sidecar();
            return new Client(sidecar, sidecar.Start(program, world, options), startSeconds);
        }

        /// <summary>True if the server knew the key, and so kept this client's agents.</summary>
        public event Action<bool>? Connected;
        /// <summary>With the cause. It keeps trying unless its State is Closed.</summary>
        public event Action<string>? Disconnected;
        /// <summary>After the mirror and the events, with the whole frame.</summary>
        public event Action<Value>? Frame;
        /// <summary>Any other notification: its name and its fields.</summary>
        public event Action<string, Value>? Notification;
        /// <summary>A notice from the server, or the failure of a call with no handler.</summary>
        public event Action<string>? Warning;
        /// <summary>A line that its sidecar has printed.</summary>
        public event Action<string>? Logged;

        public ClientState State { get; private set; }
        public bool IsConnected => State == ClientState.Connected;
        /// <summary>Why it is not connected.</summary>
        public string? Problem { get; private set; }
        public string? Key { get; private set; }
        /// <summary>The server's last answer to hello.</summary>
        public Value Hello { get; private set; }

        public Request Begin(string method) => request.Start(method);

        /// <summary>Starts the frames that fill the mirror. The last subscription, made by this or
        /// by Begin, is renewed after each reconnection.</summary>
        public void Subscribe(params string[] topics)
        {
            Begin("subscribe").List("topics");
            foreach (string topic in topics)
                request.Put(null, topic);
            request.End().Notify();
        }

        /// <summary>As much of a local world's last two minutes as fits, for `menace session`.
        /// It is empty if none does, or if the world is not local.</summary>
        public byte[] TakeLog(int mostBytes = 1 << 20) => (link as LocalLink)?.TakeLog(mostBytes) ??
                                                          new byte[0];

        public void Poll()
        {
            if (polling)
                throw new InvalidOperationException("Poll cannot be called from a handler.");
            polling = true;
            try
            {
                for (int left = failedCalls.Count; left > 0; left--)
                    failedCalls.Dequeue()(
                        new Reply { Code = ErrorCode.Disconnected, Message = Problem ?? "" });
                PassTime();
                if (sidecar != null)
                    WatchSidecar(sidecar);
                ReadMessages();
            }
            finally
            {
                polling = false;
            }
        }

        /// <summary>Also stops a sidecar, and waits for it to finish any recording.</summary>
        public void Dispose()
        {
            Drop(ClientState.Closed, "the client is closed");
            sidecar?.Stop();
        }

        internal void Send(Request sent, bool isCall, Action<Reply>? done)
        {
            if (sent.Method == "subscribe" || sent.Method == "unsubscribe")
                subscription.Size = 0;
            if (sent.Method == "subscribe")
                subscription.Add(sent.Bytes.Data, 0, sent.Bytes.Size);
            if (State == ClientState.Reconnecting || State == ClientState.Closed)
            {
                if (done != null)
                    failedCalls.Enqueue(done);
            }
            else if (isCall)
            {
                lastNumber = lastNumber % int.MaxValue + 1;
                calls[lastNumber] = done;
                Write(sent.Bytes, lastNumber);
            }
            else
            {
                Write(sent.Bytes, null);
            }
        }

        void Write(ByteQueue body, int? number)
        {
            ByteQueue unsent = waiting ?? link!.Unsent;
            unsent.Add(number.HasValue ? 0x94 : 0x93, number.HasValue ? 0 : 2, 1);
            if (number.HasValue)
                unsent.Add(0xce, number.Value, 4);
            unsent.Add(body.Data, 0, body.Size);
            link?.Flush();
        }

        void StartAttempt() => SayHello(new SocketLink(host, port));

        void SayHello(Link fresh)
        {
            link = fresh;
            secondsLeft = HelloSeconds;
            Request hello = new Request(this).Start("hello");
            hello.Put("protocol", Protocol).Put("token", token).Put("key", Key);
            if (Mirror.Tick > 0)
                hello.Put("seen", Mirror.Tick);
            Write(hello.Finish().Bytes, HelloCall);
        }

        void WatchSidecar(Sidecar sidecar)
        {
            // While the link lasts, it may still hold the server's last messages.
            bool gone = sidecar.HasEnded && !IsConnected;
            while (sidecar.NextLine() is string line)
                Logged?.Invoke(line);
            if (State == ClientState.Closed)
                return;
            if (waiting != null && sidecar.Token != null && !gone)
            {
                JoinSidecar(sidecar, waiting);
            }
            else if (failureToRun != null || gone || (waiting != null && secondsLeft <= 0))
            {
                Drop(ClientState.Closed, failureToRun ?? sidecar.GiveUp(startSeconds));
                Disconnected?.Invoke(Problem!);
            }
        }

        // The calls that have waited for the sidecar go after hello.
        void JoinSidecar(Sidecar sidecar, ByteQueue held)
        {
            waiting = null;
            port = sidecar.Port;
            token = sidecar.Token;
            StartAttempt();
            link!.Unsent.Add(held.Data, 0, held.Size);
        }

        void Lose(string cause, ClientState state = ClientState.Reconnecting)
        {
            bool isNews = state != State || link is LocalLink;
            if (link is LocalLink)
                Drop(ClientState.Closed, cause);
            else
                Drop(state, $"{(IsConnected ? "lost" : "cannot connect to")} {host}:{port}: {cause}");
            if (isNews)
                Disconnected?.Invoke(Problem!);
        }

        void Drop(ClientState state, string problem)
        {
            link?.Close();
            link = null;
            waiting = null;
            State = state;
            Problem = problem;
            secondsLeft = retrySeconds;
            retrySeconds = Math.Min(2 * retrySeconds, LastRetrySeconds);
            foreach (Action<Reply>? done in calls.Values)
                if (done != null)
                    failedCalls.Enqueue(done);
            calls.Clear();
        }

        void PassTime()
        {
            long now = Stopwatch.GetTimestamp();
            double elapsed = (double)(now - polledAt) / Stopwatch.Frequency;
            polledAt = now;
            Mirror.Clock.Advance(elapsed);
            sinceAliveSeconds += elapsed;
            if (IsConnected && serverWaits && sinceAliveSeconds >= AliveEverySeconds)
            {
                sinceAliveSeconds = 0;
                Begin("alive").Notify();
            }
            if (IsConnected || State == ClientState.Closed)
                return;
            secondsLeft -= Math.Min(elapsed, LongestStepSeconds);
            if (waiting != null)
                return;
            if (secondsLeft <= 0 && link != null)
                Lose("no answer");
            else if (secondsLeft <= 0)
                StartAttempt();
        }

        void ReadMessages()
        {
            string? cause = link?.Receive();
            try
            {
                Value message;
                while (link != null && link.NextMessage(out message))
                    OnMessage(message);
            }
            catch (InvalidDataException)
            {
                cause = "the reply is not Menace's protocol: is this the right port?";
            }
            if (cause != null && link != null)
                Lose(cause);
        }

        void OnMessage(Value message)
        {
            int count = message.Kind == ValueKind.List ? message.Count : 0, type = message[0].Int;
            if (count == 4 && type == 1)
                OnReply(message[1].Int, message[2], message[3]);
            else if (count == 3 && type == 2)
                OnNotification(message[1].Text, message[2][0]);
            else
                throw new InvalidDataException();
        }

        void OnReply(int number, Value error, Value result)
        {
            var reply = new Reply { Code = (ErrorCode)error[0].Int, Message = error[1].Text,
                                    Result = result };
            calls.TryGetValue(number, out var done);
            calls.Remove(number);
            if (number == HelloCall && reply.Ok)
                OnHello(result);
            else if (number == HelloCall)
                Lose(reply.Message, ClientState.Closed);
            else if (done != null)
                done(reply);
            else if (!reply.Ok)
                Warning?.Invoke(reply.Message);
        }

        void OnHello(Value hello)
        {
            if (State == ClientState.Reconnecting && subscription.Size > 0)
                Write(subscription, null);
            State = ClientState.Connected;
            Problem = null;
            Hello = hello.Keep();
            Key = hello["key"].Text;
            serverWaits = hello["waits"].Bool;
            Mirror.Clock.OnHello(hello);
            retrySeconds = FirstRetrySeconds;
            if (!hello["rejoined"].Bool)
                Mirror.Clear(); // another server's ids mean other agents
            Connected?.Invoke(hello["rejoined"].Bool);
        }

        void OnNotification(string name, Value fields)
        {
            if (name == "frame")
            {
                Value events = Mirror.Apply(fields);
                Mirror.Announce();
                foreach (Value each in events)
                    Events.Raise(each);
                Frame?.Invoke(fields);
                return;
            }
            if (name == "clock")
                Mirror.Clock.OnClock(fields);
            if (name == "notice")
                Warning?.Invoke(fields["text"].Text);
            Notification?.Invoke(name, fields);
        }
    }
}
