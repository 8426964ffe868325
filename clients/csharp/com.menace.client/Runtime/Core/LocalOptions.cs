#nullable enable

namespace Menace
{
    /// <summary>What makes a local world's ticks run.</summary>
    public enum Ticking
    {
        /// <summary>Only the `step` call.</summary>
        OnStep,
        /// <summary>The clock, inside Poll.</summary>
        InLoop,
        /// <summary>The clock, on a thread of the world's own.</summary>
        OnThread
    }

    /// <summary>For Client.OpenLocal.</summary>
    public sealed class LocalOptions
    {
        public ulong Seed = 1;
        public Ticking Ticking = Ticking.InLoop;
        /// <summary>How many share a tick. Results do not depend on it.</summary>
        public int Threads = 1;
        /// <summary>The memory for Client.TakeLog and `why`; 0 keeps no log.</summary>
        public uint LogBytes = 8 << 20;
        /// <summary>A pack's bytes, in place of its file. The world is then only its
        /// name.</summary>
        public byte[]? Pack;
    }
}
