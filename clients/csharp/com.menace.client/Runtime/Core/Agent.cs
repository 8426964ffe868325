#nullable enable
using System.Collections.Generic;

namespace Menace
{
    /// <summary>Something that an agent has noticed.</summary>
    public struct Percept
    {
        public long Id;
        public string Sense;
        /// <summary>From 0 to 1.</summary>
        public float Level;
        public bool Visible;
        /// <summary>Where the subject was last perceived.</summary>
        public Point At;
    }

    /// <summary>What an agent's body is to do. Id is 0 if there is nothing.</summary>
    public struct AgentAction
    {
        /// <summary>All of them, known or not.</summary>
        public Value Fields;

        public long Id => Fields["id"].Long;
        public string Name => Fields["name"].Text;
        /// <summary>go_to, animate or use.</summary>
        public string Body => Fields["body"].Text;
        public long Target => Fields["target"].Long;
        public Point To => Fields["to"].Point;
        /// <summary>Where the animation must leave the body, if anywhere.</summary>
        public Point? EndsAt => Fields["ends_at"].IsNil ? (Point?)null : Fields["ends_at"].Point;
        public string Animation => Fields["animation"].Text;
        public string Gait => Fields["gait"].Text;
        /// <summary>What the server would give an animation.</summary>
        public float Seconds => Fields["seconds"].Float;
        /// <summary>For a body that you hold: the points ahead.</summary>
        public Value Path => Fields["path"];
    }

    /// <summary>One agent, as of the last frame. The object lasts as long as the agent stays in
    /// view, and its values until the next Poll.</summary>
    public sealed class Agent
    {
        public readonly long Id;
        public readonly List<Percept> Percepts = new List<Percept>();
        /// <summary>The corners ahead.</summary>
        public readonly List<Point> Path = new List<Point>();

        internal bool Leaving;
        internal long ActionId, AnnouncedActionId;

        readonly Track track = new Track();
        long xCm, yCm, zCm;
        byte[]? statusBytes, decisionBytes;

        internal Agent(long id)
        {
            Id = id;
        }

        /// <summary>Yours.</summary>
        public object? User { get; set; }
        public Point At { get; private set; }
        public float Facing { get; private set; }
        public Value Status { get; private set; }
        public Value Decision { get; private set; }

        public string Kind => Status["kind"].Text;
        public string Name => Status["name"].Text;
        public bool Alive => Status["alive"].Bool;
        public float Health => Status["health"].Float;
        public string Gait => Status["gait"].Text;
        /// <summary>The number of the client that spawned it, or 0.</summary>
        public int Owner => Status["owner"].Int;
        /// <summary>The number of the client that holds its body, or 0.</summary>
        public int Driver => Status["driver"].Int;
        public string Doing => Decision["doing"].Text;
        public string Reason => Decision["reason"].Text;
        public AgentAction Action => new AgentAction { Fields = Decision["action"] };
        /// <summary>What its hands do meanwhile, such as shooting.</summary>
        public AgentAction Hands => new AgentAction { Fields = Decision["hands"] };

        public bool HasTag(string tag)
        {
            foreach (Value each in Status["tags"])
                if (each.Is(tag))
                    return true;
            return false;
        }

        /// <summary>Its pose at a recent tick, which may lie between frames.</summary>
        public Placement PoseAt(double tick) => track.At(tick);

        internal void Reset()
        {
            xCm = yCm = zCm = ActionId = 0;
            At = default(Point);
            Facing = 0;
            Decision = default(Value);
            Percepts.Clear();
            Path.Clear();
            track.Clear();
        }

        internal void SetStatus(Value status) => Status = status.CopyTo(ref statusBytes);

        internal void SetDecision(Value decision)
        {
            Decision = decision.CopyTo(ref decisionBytes);
            ActionId = Action.Id;
        }

        internal void Move(long x, long y, long z, int facing, int previousTick, int tick)
        {
            At = FromCm(xCm += x, yCm += y, zCm += z);
            Facing = facing;
            track.Add(previousTick, tick, new Placement { At = At, Facing = facing });
        }

        internal void SetPercepts(Value rows)
        {
            Percepts.Clear();
            foreach (Value row in rows)
            {
                Value.Items parts = row.GetEnumerator();
                Percept percept;
                percept.Id = parts.Next().Long;
                percept.Sense = parts.Next().Text;
                percept.Level = parts.Next().Float / 100;
                percept.Visible = parts.Next().Bool;
                percept.At = NextPoint(ref parts);
                Percepts.Add(percept);
            }
        }

        internal void SetPath(Value cm)
        {
            Path.Clear();
            Value.Items parts = cm.GetEnumerator();
            for (int left = cm.Count / 3; left > 0; left--)
                Path.Add(NextPoint(ref parts));
        }

        static Point NextPoint(ref Value.Items cm) => FromCm(cm.Next().Long, cm.Next().Long,
                                                             cm.Next().Long);

        static Point FromCm(long x, long y, long z) => new Point((float)(x / 100.0),
                                                                 (float)(y / 100.0),
                                                                 (float)(z / 100.0));
    }
}
