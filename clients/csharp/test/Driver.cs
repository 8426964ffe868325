using System;
using System.Collections.Generic;
using System.Threading;
using Menace;

/// <summary>The conformance script's driver for the C# client.</summary>
static class Driver
{
    static Client control, client;
    // Handlers run inside Poll, so they write straight into the answer's log.
    static Request answer;
    static bool done;

    static readonly Dictionary<string, Axes> Engines = new Dictionary<string, Axes> {
        { "unity", Axes.Unity }, { "godot", Axes.Godot }, { "pixels", Axes.Pixels(32) }
    };

    static void Main(string[] words)
    {
        control = new Client(port: int.Parse(words[words.Length - 1]));
        control.Notification += (name, order) => Obey(order);
        while (!done && control.State != ClientState.Reconnecting)
        {
            control.Poll();
            Thread.Sleep(1);
        }
    }

    static Request Entry(string what) => answer.List(null).Put(null, what);

    static void Open(Value order)
    {
        client?.Dispose();
        var local = new LocalOptions { Ticking = (Ticking)order["ticking"].Int };
        client = order["world"].Kind == ValueKind.Text
                     ? Client.OpenLocal(order["world"].Text, local)
                     : new Client("localhost", order["port"].Int, order["token"].Text);
        client.Connected += rejoined => Entry("connected").Put(null, rejoined).End();
        client.Disconnected += problem => Entry("disconnected").Put(null, problem).End();
        client.Notification += (name, fields) =>
            Entry("notification").Put(null, name).Put(null, fields).End();
        client.Mirror.Added += agent => Entry("added").Put(null, agent.Id).End();
        client.Mirror.Removed += agent => Entry("removed").Put(null, agent.Id).End();
        client.Mirror.ActionChanged += agent => Entry("action").Put(null, agent.Id).End();
        client.Events.Any += fields => Entry("event").Put(null, fields).End();
        client.Events.State += LogState;
    }

    static void LogState(StateEvent state)
    {
        Entry("state").Put(null, state.Tick).Put(null, state.Agent);
        answer.Put(null, state.From).Put(null, state.To).End();
    }

    static void LogReply(Reply reply)
    {
        Entry("reply").Put(null, (int)reply.Code);
        (reply.Ok ? answer.Put(null, reply.Result) : answer.Put(null, reply.Message)).End();
    }

    static Request Forward(Value order)
    {
        Request request = client.Begin(order["method"].Text);
        for (Value.Items args = order["args"].GetEnumerator(); args.MoveNext();)
            request.Put(args.Key.Text, args.Current);
        return request;
    }

    static void Call(Value order)
    {
        Value args = order["args"];
        Point from = args["from"].Point, to = args["to"].Point;
        switch (order["method"].Text)
        {
        case "path": client.Path(from, to, LogReply, args["kind"].Text); break;
        case "line": client.Line(from, to, LogReply); break;
        case "floor": client.Floor(args["at"].Point, LogReply); break;
        default: Forward(order).Call(LogReply); break;
        }
    }

    static void Report(Value order)
    {
        var poses = new Poses();
        poses.Add(order["id"].Long, order["at"].Point, order["facing"].Float);
        poses.Report(client);
        answer.Put("sent", true);
    }

    static void Poll()
    {
        answer.List("log");
        client.Poll();
        answer.End().Put("connected", client.IsConnected);
        answer.Put("closed", client.State == ClientState.Closed);
    }

    static void ReportMirror()
    {
        answer.Put("tick", client.Mirror.Tick).Put("director", client.Mirror.Director);
        answer.List("agents");
        foreach (Agent agent in client.Mirror.Agents)
        {
            answer.Map(null).Put("id", agent.Id).Put("at", agent.At).Put("facing", agent.Facing);
            answer.Put("kind", agent.Kind).Put("name", agent.Name).Put("alive", agent.Alive);
            answer.Put("health", agent.Health).Put("doing", agent.Doing);
            answer.Put("action", agent.Action.Id).Put("status", agent.Status);
            answer.Put("decision", agent.Decision).List("percepts");
            foreach (Percept seen in agent.Percepts)
            {
                answer.List(null).Put(null, seen.Id).Put(null, seen.Sense).Put(null, seen.Level);
                answer.Put(null, seen.Visible).Put(null, seen.At).End();
            }
            answer.End().List("path");
            foreach (Point corner in agent.Path)
                answer.Put(null, corner);
            answer.End().End();
        }
        answer.End();
    }

    static void ReportPose(Value order)
    {
        Placement pose = client.Mirror.Find(order["id"].Long).PoseAt(order["tick"].Double);
        answer.Put("at", pose.At).Put("facing", pose.Facing);
    }

    static void ReportAxes(Value order)
    {
        Axes axes;
        if (!Engines.TryGetValue(order["engine"].Text, out axes))
            return;
        Point to = axes.ToEngine(order["at"].Point);
        float yaw = axes.Yaw(order["facing"].Float);
        answer.Put("to", to).Put("yaw", yaw);
        answer.Put("at", axes.FromEngine(to)).Put("facing", axes.Facing(yaw));
    }

    static void Obey(Value order)
    {
        answer = control.Begin("done");
        switch (order["op"].Text)
        {
        case "open": Open(order); break;
        case "call": Call(order); break;
        case "report": Report(order); break;
        case "notify": Forward(order).Notify(); break;
        case "log": System.IO.File.WriteAllBytes(order["path"].Text, client.TakeLog()); break;
        case "poll": Poll(); break;
        case "mirror": ReportMirror(); break;
        case "pose": ReportPose(order); break;
        case "clock": answer.Put("tick", client.Mirror.DrawTick); break;
        case "axes": ReportAxes(order); break;
        case "quit":
            Console.WriteLine("DRIVER DONE");
            done = true;
            return;
        }
        answer.Notify();
    }
}
