using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Threading;
using Menace;

/// <summary>The launcher's test game. tests/e2e/support/sidecar_fixtures.py says what it takes and
/// prints.</summary>
static class Launcher
{
    static bool joined;

    static void Main()
    {
        string[] words = File.ReadAllLines(Environment.GetEnvironmentVariable("LAUNCH"));
        double seconds = double.Parse(words[0], CultureInfo.InvariantCulture);
        string ending = "finished";
        using (Client client = Client.Launch(words[3], words[2], words.Skip(4), seconds))
        {
            client.Logged += line => Console.WriteLine($"log {line}");
            client.Disconnected += problem => ending = $"closed {problem}";
            client.Subscribe("poses");
            client.Begin("world").Call(Tell);
            while (client.State != ClientState.Closed &&
                   (!joined || client.Mirror.Tick < int.Parse(words[1])))
            {
                client.Poll();
                Thread.Sleep(5);
            }
        }
        Console.WriteLine(ending);
    }

    static void Tell(Reply reply)
    {
        joined = reply.Ok;
        if (joined)
            Console.WriteLine($"joined {reply.Result["name"].Text}");
    }
}
