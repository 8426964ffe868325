#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.ComponentModel;
using System.Diagnostics;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading;

namespace Menace
{
    /// <summary>A running `menace serve --embedded`, which ends when this process lets go of its
    /// input.</summary>
    internal sealed class Sidecar
    {
        const int StopMs = 15000, ExitMs = 1000, KeptLines = 1000, LinesInProblem = 40;
        const string Listening = "listening on 127.0.0.1:", TokenIs = "token ";

        // Filled by other threads, because the server would stall on a full pipe.
        readonly ConcurrentQueue<string> lines = new ConcurrentQueue<string>();
        volatile string? token;
        int port, openOutputs = 2;
        Process? process;

        public int Port => port;
        /// <summary>Null until it listens.</summary>
        public string? Token => token;
        public bool HasEnded => Volatile.Read(ref openOutputs) == 0;

        /// <summary>Returns null, or why it could not be run.</summary>
        public string? Start(string? program, string world, IEnumerable<string>? options)
        {
            if (string.IsNullOrEmpty(program))
                program = Environment.GetEnvironmentVariable("MENACE");
            if (string.IsNullOrEmpty(program))
                program = "menace";
            var words = new List<string> { "serve", "--embedded", "--wait-for-game" };
            words.AddRange(options ?? new string[0]);
            words.AddRange(new[] { "--", world });
            var started = new Process();
            ProcessStartInfo info = started.StartInfo;
            info.FileName = program;
            info.Arguments = string.Join(" ", words.Select(Quote));
            info.UseShellExecute = false;
            info.CreateNoWindow = true;
            info.RedirectStandardInput = true;
            info.RedirectStandardOutput = info.RedirectStandardError = true;
            info.StandardOutputEncoding = info.StandardErrorEncoding = Encoding.UTF8;
            started.OutputDataReceived += (sender, line) => OnOutput(line.Data);
            started.ErrorDataReceived += (sender, line) => OnLog(line.Data);
            try
            {
                started.Start();
            }
            catch (Exception exception)
            {
                started.Dispose();
                // Mono's own message repeats the whole command line.
                int code = (exception as Win32Exception)?.NativeErrorCode ?? 0;
                string cause = code == 0 ? exception.Message : new Win32Exception(code).Message;
                return $"cannot run {program}: {cause}";
            }
            process = started;
            process.BeginOutputReadLine();
            process.BeginErrorReadLine();
            return null;
        }

        /// <summary>Those from before it listens are held back, for the problem.</summary>
        public string? NextLine() => token != null && lines.TryDequeue(out var line) ? line : null;

        /// <summary>For one that has ended, or has not started in time. Returns why.</summary>
        public string GiveUp(double startSeconds)
        {
            bool ended = HasEnded;
            string? status = Stop(ended ? ExitMs : 0);
            if (!ended)
                return FormattableString.Invariant($"Menace did not start in {startSeconds} s");
            if (token != null)
                return $"Menace has stopped: it ended with {status}";
            IEnumerable<string> last = lines.Skip(lines.Count - LinesInProblem);
            return $"Menace did not start: it ended with {status}" +
                   string.Concat(last.Select(line => "\n" + line));
        }

        /// <summary>Waits for it to finish its recording. Returns how it ended.</summary>
        public string? Stop(int patienceMs = StopMs)
        {
            using (Process? stopping = process)
            {
                process = null;
                if (stopping == null)
                    return null;
                try
                {
                    stopping.StandardInput.BaseStream.Close();
                    if (stopping.WaitForExit(patienceMs))
                        return $"status {stopping.ExitCode}";
                    stopping.Kill();
                }
                catch (SystemException) // it ended meanwhile
                {
                }
                return "an unknown status";
            }
        }

        // As Windows reads a command line, where backslashes are special only before a quote.
        static string Quote(string word) => '"' + Regex.Replace(word, @"(\\*)(""|\z)", Escape) +
                                            '"';

        static string Escape(Match match)
        {
            string slashes = match.Groups[1].Value, end = match.Groups[2].Value;
            return slashes + slashes + (end == "" ? "" : "\\" + end);
        }

        void OnOutput(string? line)
        {
            if (line != null && port == 0 && line.StartsWith(Listening, StringComparison.Ordinal))
                int.TryParse(line.Substring(Listening.Length), out port);
            else if (line != null && port != 0 &&
                     line.StartsWith(TokenIs, StringComparison.Ordinal))
                token = line.Substring(TokenIs.Length);
            else
                OnLog(line);
        }

        void OnLog(string? line)
        {
            if (line == null)
                Interlocked.Decrement(ref openOutputs);
            else
                lines.Enqueue(line);
            if (lines.Count > KeptLines)
                lines.TryDequeue(out line);
        }
    }
}
