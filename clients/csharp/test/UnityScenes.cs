using System;
using System.Globalization;
using System.Linq;
using System.Threading;
using Menace;
using Menace.Unity;
using UnityEditor;
using UnityEngine;

/// <summary>Runs the Unity package on FakeUnity: `export`, `shapes`, `play PORT`, or
/// `launch WORLD SESSION`.</summary>
static class UnityScenes
{
    static void Main(string[] words)
    {
        if (words[0] == "export")
            Export();
        else if (words[0] == "shapes")
            ExportShapes();
        else if (words[0] == "launch")
            Launch(words[1], words[2]);
        else if (words[0] == "gltf")
            LineUp(int.Parse(words[1]));
        else
            Play(int.Parse(words[1]));
    }

    static T Add<T>(string name, Vector3 position, Vector3 scale, float yaw = 0)
        where T : Component, new()
    {
        var thing = new GameObject(name);
        thing.transform.SetPositionAndRotation(position, Quaternion.Euler(0, yaw, 0));
        thing.transform.localScale = scale;
        return thing.AddComponent<T>();
    }

    // A mirrored floor with a wall across most of it, and a slope beside it.
    static void Export()
    {
        Thread.CurrentThread.CurrentCulture = new CultureInfo("de-DE");
        Add<BoxCollider>("floor", new Vector3(10, -0.5f, 10), new Vector3(-20, 1, 20));
        Add<BoxCollider>("wall", new Vector3(10, 1.5f, 8), new Vector3(16, 3, 1), 90);
        Add<BoxCollider>("trigger", new Vector3(10, 1, 18), Vector3.one * 6).isTrigger = true;
        Add<TerrainCollider>("hill", new Vector3(20, 0, 0), Vector3.one).terrainData =
            new TerrainData { heightmapResolution = 5, size = new Vector3(10, 2, 20),
                              Height = (x, z) => x / 4f };

        var route = Add<MenaceMarker>("the \"beat\"", Vector3.one, Vector3.one);
        route.role = MenaceMarker.Role.Route;
        foreach (Vector3 at in new[] { new Vector3(25, 1, 2), new Vector3(4.5f, 0, 2) })
            Add<Rigidbody>("point", at, Vector3.one).transform.SetParent(route.transform, true);
        var guard = Add<MenaceMarker>("guard", new Vector3(4.5f, 0, 2), Vector3.one, 180);
        guard.label = "Zoë: #1";
        guard.route = route;
        Add<MenaceMarker>("yard", new Vector3(5, 0, 5), Vector3.one * 4).role =
            MenaceMarker.Role.Zone;
        MenaceExporter.AskAndExport();
    }

    // A terrain with a narrow ridge, a hole and a tree, and one of each round collider on it.
    static void ExportShapes()
    {
        CapsuleCollider trunk = Add<CapsuleCollider>("tree", new Vector3(7, 7, 7), Vector3.one);
        trunk.center = Vector3.up;
        GameObject.Destroy(trunk.gameObject); // a prefab is in no scene
        Add<TerrainCollider>("land", new Vector3(), Vector3.one).terrainData = new TerrainData {
            heightmapResolution = 1025,
            size = new Vector3(64, 3, 64),
            Height = (x, z) => x == 801 && z < 160 ? 1 : 0,
            Surface = (x, z) => x / 64 != 10 || z / 64 != 2,
            treePrototypes = new[] { new TreePrototype { prefab = trunk.gameObject } },
            treeInstances = new[] { new TreeInstance { position = new Vector3(0.5f, 0, 0.75f),
                                                       widthScale = 2, heightScale = 4 } },
        };
        Add<SphereCollider>("ball", new Vector3(10, 1, 10), new Vector3(8, -2, 2));
        Add<CapsuleCollider>("log", new Vector3(10, 1, 30), new Vector3(2, 2, 8), 45).direction = 2;
        // The points of a pyramid, with only one face, on the ground.
        MeshCollider rock = Add<MeshCollider>("rock", new Vector3(30, 0, 30), Vector3.one);
        var corners = new[] { new Vector3(-3, 0, -3), new Vector3(3, 0, -3), new Vector3(0, 0, 0),
                              new Vector3(3, 0, 3),   new Vector3(-3, 0, 3), new Vector3(0, 1, 0),
                              new Vector3(0, 6, 0) };
        rock.sharedMesh = new Mesh { vertices = corners, triangles = new[] { 0, 1, 2 } };
        rock.convex = true;
        MenaceExporter.AskAndExport();
    }

    static void Launch(string name, string session)
    {
        var world = Add<MenaceWorld>("world", Vector3.one, Vector3.one);
        world.launchWorld = name;
        world.launchOptions = new[] { "--record", session };
        GameObject.Broadcast("Awake");
        while (world.Client.State != ClientState.Closed && world.Description.Count == 0)
        {
            GameObject.Broadcast("Update");
            Thread.Sleep(5);
        }
        Console.WriteLine($"described {world.Description["name"].Text}");
        world.Client.Notification += (type, clock) =>
            Console.WriteLine($"{type} {clock["speed"].Double} {clock["paused"].Bool}");
        foreach (float scale in new[] { 0.25f, 0, 1 })
        {
            Time.timeScale = scale;
            GameObject.Broadcast("Update");
        }
        bool answered = false;
        world.Client.Begin("stats").Call(reply => answered = true);
        while (!answered)
            GameObject.Broadcast("Update");
        GameObject.Broadcast("OnDestroy");
    }

    // Spawns a player at the scene's (4, 0, 7) on connecting, and prints where everyone is drawn.
    static void LineUp(int port)
    {
        var world = Add<MenaceWorld>("world", Vector3.one, Vector3.one);
        world.port = port;
        GameObject.Broadcast("Awake");
        world.Client.Connected += rejoined =>
        {
            Request spawn = world.Client.Begin("spawn").Put("kind", "player").Put("name", "me");
            spawn.Put("at", new Vector3(4, 0, 7)).Call();
        };
        for (int i = 0; i < 2000 && world.Client.Mirror.Find("me") == null; i++)
        {
            GameObject.Broadcast("Update");
            Thread.Sleep(5);
        }
        foreach (Agent agent in world.Client.Mirror.Agents)
        {
            Vector3 at = agent.At.ToUnity();
            float yaw = UnityAxes.Current.Yaw(agent.Facing);
            Console.WriteLine($"{agent.Name} {at.x:0} {at.z:0} {yaw:0}");
        }
        GameObject.Broadcast("OnDestroy");
    }

    // The sample, with the stick held towards -Z, until its player has gone a metre.
    static void Play(int port)
    {
        var world = Add<MenaceWorld>("world", Vector3.one, Vector3.one);
        world.port = port;
        world.gameObject.AddComponent<Hunted>();
        GameObject.Broadcast("Awake");
        GameObject.Broadcast("Start");
        GameObject player = null;
        float startZ = 0;
        while (player == null || player.transform.position.z > startZ - 1)
        {
            GameObject.Broadcast("Update");
            if (player == null &&
                (player = GameObject.All.Find(each => each.name == "player")) != null)
                startZ = player.GetComponent<MenaceAgent>().Agent.At.ToUnity().z;
            Thread.Sleep(5);
        }
        Console.WriteLine(
            $"walls {GameObject.All.Last(each => each.name == "walls").transform.childCount}");
        MenaceGizmos.DrawWorld(world, GizmoType.Selected);
        GameObject.Broadcast("OnDestroy");
    }
}
