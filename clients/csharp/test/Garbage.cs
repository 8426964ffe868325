using System;
using System.Threading;
using Menace;

/// <summary>Plays a lockstep server as a game would, and prints what each frame
/// allocated.</summary>
static class Garbage
{
    const int Ticks = 1500;

    static Client client;
    static int replies, events;
    static long me;
    static double sum;

    static readonly Action<Reply> Count = reply =>
    {
        replies++;
        me = Math.Max(me, reply.Result["id"].Long);
    };

    static void Await(Request request)
    {
        int before = replies;
        request.Call(Count);
        while (replies == before)
        {
            client.Poll();
            Thread.Sleep(0);
        }
    }

    static void PlayOneFrame(int tick)
    {
        client.Begin("move").Put("id", me).Put("to", new Point(2 + tick % 9 * 0.1f, 1.5f)).Notify();
        Await(client.Begin("step"));
        foreach (Agent agent in client.Mirror.Agents)
        {
            sum += client.Mirror.Pose(agent).At.X + agent.Health + agent.Action.To.X;
            sum += agent.Kind.Length + agent.Doing.Length + agent.Action.Body.Length;
            foreach (Percept percept in agent.Percepts)
                sum += percept.Level;
        }
    }

    static void Main(string[] words)
    {
        client = new Client(port: int.Parse(words[0]));
        client.Events.State += state => events += state.To.Length > 0 ? 1 : 0;
        client.Subscribe("poses", "percepts", "decisions", "events", "director", "paths");
        Await(client.Begin("spawn").Put("kind", "player").Put("at", 2, 1.5f));
        for (int tick = 0; tick < Ticks; tick++)
        {
            int eventsBefore = events;
            long before = GC.GetAllocatedBytesForCurrentThread();
            PlayOneFrame(tick);
            long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
            Console.WriteLine($"{bytes} {events - eventsBefore}");
        }
    }
}
