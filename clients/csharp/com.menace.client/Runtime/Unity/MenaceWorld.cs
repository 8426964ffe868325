using System;
using System.IO;
using UnityEngine;

namespace Menace.Unity
{
    /// <summary>Joins or starts a server, and shows each agent as its kind's prefab.</summary>
    [DefaultExecutionOrder(-100)]
    public sealed class MenaceWorld : MonoBehaviour
    {
        [Serializable]
        public struct KindPrefab
        {
            public string kind;
            public GameObject prefab;
        }

        [Tooltip(
            "A built-in world, or a path below StreamingAssets. Empty joins a running server.")]
        public string launchWorld = "";
        [Tooltip("The server, below StreamingAssets. Windows adds .exe.")]
        public string program = "menace/menace";
        public string[] launchOptions = new string[0];

        [Tooltip("A pack, saved as a .bytes asset. If set, the world runs inside the game.")]
        public TextAsset pack;
        [Tooltip("Whether that world ticks on a thread of its own, and not in Update.")]
        public bool ownThread = true;

        public string host = "127.0.0.1";
        public int port = 7777;
        public string token = "";
        public string[] topics = { "poses", "percepts", "decisions", "events", "paths" };
        public KindPrefab[] prefabs = new KindPrefab[0];

        float toldTimeScale = 1;

        /// <summary>There from Awake to OnDestroy.</summary>
        public Client Client { get; private set; }
        /// <summary>The server's answer to `world`: its level, kinds and places.</summary>
        public Value Description { get; private set; }

        /// <summary>Raised once Description has come, and again after each reload.</summary>
        public event Action Described;

        /// <summary>The object that shows an agent, or null.</summary>
        public static MenaceAgent ViewOf(Agent agent) => agent?.User as MenaceAgent;

        /// <summary>Makes an object of yours show an agent. It goes when the agent does.</summary>
        public MenaceAgent Attach(Agent agent, GameObject body)
        {
            MenaceAgent view = body.GetComponent<MenaceAgent>();
            if (view == null)
                view = body.AddComponent<MenaceAgent>();
            agent.User = view;
            view.Bind(this, agent);
            return view;
        }

        void Awake()
        {
            // Unity otherwise stops polling while the viewer's window has the focus.
            Application.runInBackground = true;
            Client = pack != null        ? OpenLocal()
                     : launchWorld == "" ? new Client(host, port, token)
                                         : Launch();
            Client.Logged += Debug.Log;
            Client.Warning += Warn;
            Client.Disconnected += Warn;
            Client.Connected += OnConnected;
            Client.Frame += OnFrame;
            Client.Mirror.Added += OnAdded;
            Client.Mirror.Removed += OnRemoved;
            Client.Subscribe(topics);
        }

        // Client is null after scripts are recompiled in play mode.
        void Update()
        {
            Client?.Poll();
            if (Client != null && Client.IsConnected && Time.timeScale != toldTimeScale)
                FollowTimeScale();
        }

        // A world that waits for this game also slows and pauses with it.
        void FollowTimeScale()
        {
            Value hello = Client.Hello;
            if (hello["waits"].Bool && hello["role"].Is("admin") && !hello["lockstep"].Bool)
            {
                if (Time.timeScale > 0)
                    Client.Begin("speed").Put("factor", Math.Max(0.01, Time.timeScale)).Notify();
                if (Time.timeScale == 0 || toldTimeScale == 0)
                    Client.Begin(Time.timeScale == 0 ? "pause" : "resume").Notify();
            }
            toldTimeScale = Time.timeScale;
        }

        void OnDestroy()
        {
            Client?.Dispose();
            UnityAxes.Suit("");
        }

        Client OpenLocal()
        {
            Ticking ticking = ownThread ? Ticking.OnThread : Ticking.InLoop;
            return Client.OpenLocal(pack.name,
                                    new LocalOptions { Pack = pack.bytes, Ticking = ticking });
        }

        Client Launch()
        {
            string assets = Application.streamingAssetsPath;
            string world = Path.Combine(assets, launchWorld), path = Path.Combine(assets, program);
            bool windows = Path.DirectorySeparatorChar == '\\';
            return Client.Launch(
                File.Exists(world) || Directory.Exists(world) ? world : launchWorld,
                windows && !Path.HasExtension(path) ? path + ".exe" : path, launchOptions);
        }

        void Warn(string text) => Debug.LogWarning("Menace: " + text, this);

        void OnConnected(bool rejoined)
        {
            UnityAxes.Suit(Client.Hello["level_file"].Text);
            Describe();
        }

        void Describe() => Client.Begin("world").Call(OnDescribed);

        void OnDescribed(Reply reply)
        {
            if (!reply.Ok)
                return;
            Description = reply.Result.Keep();
            UnityAxes.Suit(Description["level"]["file"].Text);
            Described?.Invoke();
        }

        void OnFrame(Value frame)
        {
            if (frame["reloaded"].Bool)
                Describe();
        }

        void OnAdded(Agent agent)
        {
            foreach (KindPrefab entry in prefabs)
            {
                if (entry.kind != agent.Kind || entry.prefab == null)
                    continue;
                Attach(agent, Instantiate(entry.prefab, agent.At.ToUnity(),
                                          UnityAxes.Rotation(agent.Facing), transform));
                return;
            }
        }

        static void OnRemoved(Agent agent)
        {
            MenaceAgent view = ViewOf(agent);
            if (view != null)
                Destroy(view.gameObject);
        }
    }
}
