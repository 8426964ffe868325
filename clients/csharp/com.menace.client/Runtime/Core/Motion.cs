#nullable enable
using System;

namespace Menace
{
    /// <summary>Facing is in degrees: 0 is +x, and 90 is +y.</summary>
    public struct Placement
    {
        public Point At;
        public float Facing;
    }

    /// <summary>One agent's last few poses.</summary>
    internal sealed class Track
    {
        const int Kept = 8;
        // Anything faster is a jump, and is not drawn as a slide.
        const float JumpMetresPerTick = 3;

        // Newest first.
        readonly int[] ticks = new int[Kept];
        readonly Placement[] poses = new Placement[Kept];
        int count;

        public void Clear()
        {
            count = 0;
            poses[0] = default(Placement);
        }

        /// <summary>Frames leave out an agent that is still, so it was still until
        /// <paramref name="previousTick"/>.</summary>
        public void Add(int previousTick, int tick, Placement pose)
        {
            if (count > 0 && ticks[0] < previousTick)
                Push(previousTick, poses[0]);
            Push(tick, pose);
        }

        public Placement At(double tick)
        {
            int i = 0;
            while (i < count - 1 && ticks[i] > tick)
                i++;
            Placement from = poses[i];
            if (i == 0 || tick < ticks[i])
                return from;
            Placement to = poses[i - 1];
            float span = ticks[i - 1] - ticks[i], share = (float)(tick - ticks[i]) / span;
            float x = to.At.X - from.At.X, y = to.At.Y - from.At.Y, z = to.At.Z - from.At.Z;
            if (Math.Sqrt(x * x + y * y + z * z) > JumpMetresPerTick * span)
                return from;
            float turn = Axes.Wrap(to.Facing - from.Facing + 180) - 180;
            from.At =
                new Point(from.At.X + x * share, from.At.Y + y * share, from.At.Z + z * share);
            from.Facing = Axes.Wrap(from.Facing + turn * share);
            return from;
        }

        void Push(int tick, Placement pose)
        {
            count = Math.Min(count + 1, Kept);
            for (int i = count - 1; i > 0; i--)
            {
                ticks[i] = ticks[i - 1];
                poses[i] = poses[i - 1];
            }
            ticks[0] = tick;
            poses[0] = pose;
        }
    }

    /// <summary>A fractional tick that runs evenly, behind the newest frame.</summary>
    internal sealed class DrawClock
    {
        // A pause counts as a few periods, and a burst of steps as no more than the fastest pace.
        const double SampleWeight = 0.2, LongestSample = 4, FastestPace = 1000;

        double target, newest;
        double rate, pace; // ticks a second: the world's own, and as it runs now
        double waited;     // seconds since the last frame
        bool lockstep, stepped;

        public double Tick { get; private set; }

        public void OnHello(Value hello)
        {
            rate = hello["rate"].Double;
            lockstep = hello["lockstep"].Bool;
            OnClock(hello);
        }

        public void OnClock(Value fields)
        {
            pace = rate * (fields["speed"].IsNil ? 1 : fields["speed"].Double);
            stepped = lockstep || fields["paused"].Bool;
        }

        public void OnFrame(int tick, bool full)
        {
            double gap = full ? 1 : Math.Max(1, tick - newest);
            if (stepped && pace > 0 && !full)
                MeasurePace(gap);
            waited = 0;
            newest = tick;
            target = tick - gap - 1;
            Tick = full ? target : Math.Max(Tick, tick - 4 * gap);
        }

        public void Advance(double seconds)
        {
            // Easing towards the target absorbs the network's jitter.
            double drift = (target - Tick) * Math.Min(1, 2 * seconds);
            waited += seconds;
            target += seconds * pace;
            Tick = Math.Min(newest, Tick + Math.Max(0, seconds * pace + drift));
        }

        // A game that steps the world sets its pace, so only the frames can tell it.
        void MeasurePace(double gap)
        {
            double period = 1 / pace, sample = Math.Min(waited / gap, LongestSample * period);
            pace = Math.Min(FastestPace, 1 / (period + SampleWeight * (sample - period)));
        }
    }
}
