#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Menace
{
    /// <summary>A world in this process. Only blittable values cross into libmenace, and nothing
    /// calls back, so it needs no reflection and suits IL2CPP.</summary>
    internal sealed class LocalLink : Link
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "menace";
#endif
        const CallingConvention C = CallingConvention.Cdecl;
        const int ErrorBytes = 1024, ReadBytes = 1 << 16, MostReadBytes = 16 << 20;

        // MenaceLocalOptions, of menace/local.h.
        [StructLayout(LayoutKind.Sequential)]
        struct Options
        {
            public ulong Seed;
            public int Ticking, Threads;
            public UIntPtr LogBytes;
            public IntPtr Pack;
            public UIntPtr PackSize;
            public IntPtr Context, Allocate, Release, ReadFile, RunTasks, Seconds;
        }

        IntPtr world;
        readonly string? failureToOpen;

        /// <summary>A failure shows in the first Receive.</summary>
        public LocalLink(string name, LocalOptions given)
        {
            var error = new byte[ErrorBytes];
            GCHandle pack = GCHandle.Alloc(given.Pack, GCHandleType.Pinned);
            var options = new Options { Seed = given.Seed,
                                        Ticking = (int)given.Ticking,
                                        Threads = given.Threads,
                                        LogBytes = (UIntPtr)given.LogBytes,
                                        Pack = pack.AddrOfPinnedObject(),
                                        PackSize = (UIntPtr)(given.Pack?.Length ?? 0) };
            try
            {
                world = menace_local_open(ref Encoding.UTF8.GetBytes(name + "\0")[0], ref options,
                                          ref error[0], (UIntPtr)ErrorBytes);
                if (world == IntPtr.Zero)
                    failureToOpen =
                        Encoding.UTF8.GetString(error, 0, Array.IndexOf(error, (byte)0));
            }
            catch (DllNotFoundException)
            {
                failureToOpen = "libmenace.so, or on Windows menace.dll, is not beside the game";
            }
            finally
            {
                pack.Free();
            }
        }

        // Unity reloads scripts without disposing of anything.
        ~LocalLink() => Close();

        public override void Close()
        {
            if (world != IntPtr.Zero)
                menace_local_close(world);
            world = IntPtr.Zero;
        }

        public override void Flush()
        {
            if (world != IntPtr.Zero && Unsent.Size > 0)
                menace_local_send(world, ref Unsent.Data[0], (UIntPtr)Unsent.Size);
            Unsent.Size = 0;
            GC.KeepAlive(this);
        }

        public override string? Receive()
        {
            if (world == IntPtr.Zero)
                return failureToOpen;
            int taken = 0;
            for (int size = 1; size > 0 && taken < MostReadBytes; taken += size)
            {
                ByteQueue into = MakeRoom(ReadBytes);
                size =
                    (int)menace_local_receive(world, ref into.Data[into.Size], (UIntPtr)ReadBytes);
                into.Size += size;
            }
            string? cause = taken > 0 ? null : Marshal.PtrToStringAnsi(menace_local_error(world));
            GC.KeepAlive(this);
            return cause;
        }

        public byte[] TakeLog(int mostBytes)
        {
            var log = new byte[Math.Max(1, mostBytes)];
            int size = world == IntPtr.Zero
                           ? 0
                           : (int)menace_local_log(world, ref log[0], (UIntPtr)log.Length);
            GC.KeepAlive(this);
            Array.Resize(ref log, size);
            return log;
        }

        [DllImport(Library, CallingConvention = C)]
        static extern IntPtr menace_local_open(ref byte world, ref Options options, ref byte error,
                                               UIntPtr room);
        [DllImport(Library, CallingConvention = C)]
        static extern void menace_local_send(IntPtr world, ref byte bytes, UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        static extern UIntPtr menace_local_receive(IntPtr world, ref byte bytes, UIntPtr room);
        [DllImport(Library, CallingConvention = C)]
        static extern IntPtr menace_local_error(IntPtr world);
        [DllImport(Library, CallingConvention = C)]
        static extern UIntPtr menace_local_log(IntPtr world, ref byte bytes, UIntPtr room);
        [DllImport(Library, CallingConvention = C)]
        static extern void menace_local_close(IntPtr world);
    }
}
