#nullable enable
using System;
using System.Collections.Generic;
using System.IO;

namespace Menace
{
    /// <summary>A copy of the world, kept from the server's frames.</summary>
    public sealed class Mirror
    {
        readonly Dictionary<long, Agent> agents = new Dictionary<long, Agent>();
        readonly List<Agent> removed = new List<Agent>(), added = new List<Agent>(),
                             acting = new List<Agent>();
        byte[]? directorBytes;

        internal readonly DrawClock Clock = new DrawClock();

        /// <summary>These three are raised once a frame is applied, in this order.</summary>
        public event Action<Agent>? Removed;
        public event Action<Agent>? Added;
        /// <summary>The agent has a new action, or none.</summary>
        public event Action<Agent>? ActionChanged;

        public int Tick { get; private set; }
        /// <summary>Runs evenly, one frame and one tick behind Tick.</summary>
        public double DrawTick => Clock.Tick;
        public Value Director { get; private set; }
        public Dictionary<long, Agent>.ValueCollection Agents => agents.Values;

        /// <summary>Null if there is none.</summary>
        public Agent? Find(long id)
        {
            agents.TryGetValue(id, out var agent);
            return agent;
        }

        /// <summary>Null if there is none.</summary>
        public Agent? Find(string name)
        {
            foreach (Agent agent in agents.Values)
                if (agent.Status["name"].Is(name))
                    return agent;
            return null;
        }

        /// <summary>Where to draw the agent now.</summary>
        public Placement Pose(Agent agent) => agent.PoseAt(DrawTick);

        internal void Clear()
        {
            Tick = 0;
            StartAfresh(default(Value));
            Announce();
        }

        /// <summary>Returns the frame's events. The caller must then call Announce.</summary>
        internal Value Apply(Value frame)
        {
            // A look-up walks the frame, so the keys are found in one pass.
            var parts = new FrameParts(frame);
            int previousTick = Tick;
            Tick = parts.Tick.Int;
            Clock.OnFrame(Tick, parts.Full.Bool);
            if (parts.Full.Bool)
                StartAfresh(parts.Status);
            foreach (Value id in parts.Gone)
                Remove(Find(id.Long));
            foreach (Value row in parts.Status)
                (Find(row[0].Long) ?? Add(row[0].Long)).SetStatus(row[1]);
            ApplyPoses(parts.Poses.Bytes, previousTick);
            foreach (Value row in parts.Decisions)
                Known(row[0].Long).SetDecision(row[1]);
            foreach (Value row in parts.Percepts)
                Known(row[0].Long).SetPercepts(row[1]);
            foreach (Value row in parts.Paths)
                Known(row[0].Long).SetPath(row[1]);
            if (!parts.Director.IsNil)
                Director = parts.Director.CopyTo(ref directorBytes);
            return parts.Events;
        }

        internal void Announce()
        {
            foreach (Agent agent in agents.Values)
            {
                if (agent.AnnouncedActionId != agent.ActionId)
                    acting.Add(agent);
                agent.AnnouncedActionId = agent.ActionId;
            }
            Raise(Removed, removed);
            Raise(Added, added);
            Raise(ActionChanged, acting);
        }

        // If a handler throws, the agents after its own wait for the next frame.
        static void Raise(Action<Agent>? handler, List<Agent> list)
        {
            int done = 0;
            try
            {
                while (done < list.Count)
                {
                    Agent agent = list[done++];
                    handler?.Invoke(agent);
                }
            }
            finally
            {
                list.RemoveRange(0, done);
            }
        }

        // An agent that a full frame still has keeps its object, so that the game sees no break.
        void StartAfresh(Value statuses)
        {
            Director = default(Value);
            foreach (Agent agent in agents.Values)
                agent.Leaving = true;
            foreach (Value row in statuses)
            {
                Agent? agent = Find(row[0].Long);
                if (agent == null)
                    continue;
                agent.Leaving = false;
                agent.Reset();
            }
            foreach (Agent agent in agents.Values)
                if (agent.Leaving)
                    removed.Add(agent);
            foreach (Agent agent in removed)
                agents.Remove(agent.Id);
        }

        void Remove(Agent? agent)
        {
            if (agent != null && agents.Remove(agent.Id))
                removed.Add(agent);
        }

        Agent Add(long id)
        {
            var agent = new Agent(id);
            agents.Add(id, agent);
            added.Add(agent);
            return agent;
        }

        Agent Known(long id)
        {
            Agent? agent = Find(id);
            if (agent == null)
                throw new InvalidDataException();
            return agent;
        }

        void ApplyPoses(ArraySegment<byte> records, int previousTick)
        {
            long id = 0;
            for (int at = 0; at < records.Count;)
            {
                long head = Varint(records, ref at);
                long x = Signed(Varint(records, ref at)), y = Signed(Varint(records, ref at));
                long z = (head & 2) == 0 ? 0 : Signed(Varint(records, ref at));
                int facing = Byte(records, ref at) + 256 * (int)(head & 1);
                Known(id += head >> 2).Move(x, y, z, facing, previousTick, Tick);
            }
        }

        static long Signed(long bits) => (bits >> 1) ^ -(bits & 1);

        static long Varint(ArraySegment<byte> records, ref int at)
        {
            long value = 0;
            for (int shift = 0;; shift += 7)
            {
                long part = Byte(records, ref at);
                value |= (part & 0x7f) << shift;
                if (part < 0x80)
                    return value;
            }
        }

        static int Byte(ArraySegment<byte> records, ref int at)
        {
            if (at == records.Count)
                throw new InvalidDataException();
            return records.Array![records.Offset + at++];
        }

        struct FrameParts
        {
            public Value Tick, Full, Gone, Status, Poses, Decisions, Percepts, Paths, Director,
                Events;

            public FrameParts(Value frame) : this()
            {
                for (Value.Items keys = frame.GetEnumerator(); keys.MoveNext();)
                {
                    switch (keys.Key.Text)
                    {
                    case "tick": Tick = keys.Current; break;
                    case "full": Full = keys.Current; break;
                    case "gone": Gone = keys.Current; break;
                    case "status": Status = keys.Current; break;
                    case "poses": Poses = keys.Current; break;
                    case "decisions": Decisions = keys.Current; break;
                    case "percepts": Percepts = keys.Current; break;
                    case "paths": Paths = keys.Current; break;
                    case "director": Director = keys.Current; break;
                    case "events": Events = keys.Current; break;
                    }
                }
            }
        }
    }
}
