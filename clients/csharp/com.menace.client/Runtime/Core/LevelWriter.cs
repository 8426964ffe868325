#nullable enable
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Menace
{
    /// <summary>Collects a scene's solid triangles and its markers, in Menace's axes, and writes
    /// them as an OBJ level and a world file.</summary>
    public sealed class LevelWriter
    {
        readonly StringBuilder mesh = new StringBuilder();
        readonly List<string> spawns = new List<string>(), places = new List<string>(),
                              routes = new List<string>(), zones = new List<string>();
        int corners;

        public int Triangles { get; private set; }
        public string Obj => mesh.ToString();

        /// <summary>A floor's corners must run clockwise as seen from above, as in Unity.</summary>
        public void AddMesh(IList<Point> points, IList<int> triangles)
        {
            // An OBJ has Y up, and its faces run the other way round.
            foreach (Point at in points)
                mesh.Append($"v {Number(at.X)} {Number(at.Z)} {Number(at.Y)}\n");
            for (int i = 0; i + 2 < triangles.Count; i += 3, Triangles++)
            {
                int a = triangles[i], b = triangles[i + 2], c = triangles[i + 1];
                mesh.Append($"f {corners + a + 1} {corners + b + 1} {corners + c + 1}\n");
            }
            corners += points.Count;
        }

        /// <summary><paramref name="name"/> and <paramref name="route"/> may be empty.</summary>
        public void AddSpawn(string kind, string name, Point at, float facing, string route) =>
            spawns.Add(
                $"- {{kind: {Quote(kind)}{Pose(name, at, facing)}{Optional("route", route)}}}");

        public void AddPlace(string type, string name, Point at, float facing) =>
            places.Add($"- {{type: {Quote(type)}{Pose(name, at, facing)}}}");

        public void AddRoute(string name, IEnumerable<Point> points) =>
            routes.Add($"{Quote(name)}: [{string.Join(", ", points.Select(Position))}]");

        /// <summary>The least upright box that holds the points, seen from above.</summary>
        public void AddZone(string name, IList<Point> points)
        {
            float[] box = { points.Min(at => at.X), points.Min(at => at.Y), points.Max(at => at.X),
                            points.Max(at => at.Y) };
            zones.Add($"{Quote(name)}: [{string.Join(", ", box.Select(Number))}]");
        }

        /// <summary>The markers, as top-level keys of a world file.</summary>
        public string Markers => Section("spawn", spawns) + Section("places", places) +
                                 Section("routes", routes) + Section("zones", zones);

        /// <summary>The world file. Of an <paramref name="old"/> one, all is kept but the part
        /// that an earlier export wrote.</summary>
        public string World(string levelFile, string? old = null)
        {
            const string start = "# Exported markers: the next export replaces these lines.";
            const string end = "# End of exported markers.";
            string block = $"{start}\n{Markers}{end}";
            if (old == null)
                return $"format: 1\nlevel: {{file: {Quote(levelFile)}}}\n{block}\n";
            int from = old.IndexOf(start, System.StringComparison.Ordinal);
            int to = old.IndexOf(end, from + 1, System.StringComparison.Ordinal);
            if (from < 0 || to < 0)
                return $"{old.TrimEnd()}\n{block}\n";
            return old.Substring(0, from) + block + old.Substring(to + end.Length);
        }

        static string Section(string key, List<string> lines) =>
            lines.Count == 0 ? "" : $"{key}:\n  {string.Join("\n  ", lines)}\n";

        static string Pose(string name, Point at, float facing) =>
            $"{Optional("name", name)}, at: {Position(at)}, facing: {Number(facing)}";

        static string Optional(string key, string text) => string.IsNullOrEmpty(text)
                                                               ? ""
                                                               : $", {key}: {Quote(text)}";

        static string Position(Point at) => $"[{Number(at.X)}, {Number(at.Y)}, {Number(at.Z)}]";

        static string Number(float number) => number.ToString("0.###",
                                                              CultureInfo.InvariantCulture);

        static string Quote(string text)
        {
            var quoted = new StringBuilder("\"");
            foreach (char letter in text)
                if (letter == '"' || letter == '\\' || char.IsControl(letter))
                    quoted.Append("\\u").Append(((int)letter).ToString("x4"));
                else
                    quoted.Append(letter);
            return quoted.Append('"').ToString();
        }
    }
}
