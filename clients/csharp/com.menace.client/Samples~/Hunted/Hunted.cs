using System.Text.RegularExpressions;
using Menace;
using Menace.Unity;
using UnityEngine;

/// <summary>Put this on an empty object in a new scene, run `menace serve forest`, and press
/// Play. It builds the walls and bodies from primitives. The arrow keys walk the player, by
/// Unity's older Input Manager.</summary>
[RequireComponent(typeof(MenaceWorld))]
public sealed class Hunted : MonoBehaviour
{
    public float speed = 4;

    MenaceWorld world;
    GameObject walls;
    long me;
    bool joining;

    void Start()
    {
        world = GetComponent<MenaceWorld>();
        world.Described += BuildWalls;
        world.Client.Connected += OnConnected;
        world.Client.Mirror.Added += Show;
        world.Client.Events.Death += OnDeath;
        // MenaceWorld may have polled once already.
        foreach (Agent agent in world.Client.Mirror.Agents)
            Show(agent);
    }

    void Update()
    {
        Agent player = world.Client.Mirror.Find(me);
        if (!joining && world.Client.IsConnected)
            Join();
        if (player == null || !player.Alive)
            return;
        var stick = new Vector3(Input.GetAxis("Horizontal"), 0, Input.GetAxis("Vertical"));
        world.Client.Begin("move").Put("id", me).Put("velocity", stick * speed).Notify();
        Vector3 position = world.Client.Mirror.Pose(player).At.ToUnity();
        Camera.main.transform.SetPositionAndRotation(position + new Vector3(0, 18, -10),
                                                     Quaternion.Euler(60, 0, 0));
    }

    void OnConnected(bool rejoined) => joining &= rejoined;

    // Where a creature stands is sure to be floor.
    void Join()
    {
        foreach (Agent agent in world.Client.Mirror.Agents)
        {
            if (agent.Doing == "")
                continue;
            joining = true;
            Request spawn = world.Client.Begin("spawn").Put("kind", "player").Put("at", agent.At);
            spawn.Put("linger", true).Call(reply => me = reply.Result["id"].Long);
            return;
        }
    }

    void OnDeath(DeathEvent death)
    {
        if (death.Agent != me)
            return;
        Debug.Log("You died of " + death.Cause);
        joining = false;
    }

    void Show(Agent agent)
    {
        var body = new GameObject(agent.Kind);
        Shape(PrimitiveType.Capsule, body, Vector3.up * 0.8f, Vector3.one * 0.8f);
        Shape(PrimitiveType.Cube, body, new Vector3(0, 1.3f, 0.4f), Vector3.one * 0.3f);
        world.Attach(agent, body);
    }

    // A grid's cells come as runs, such as "12#.3#", which go on from row to row.
    void BuildWalls()
    {
        Destroy(walls);
        walls = new GameObject("walls");
        Value level = world.Description["level"];
        int width = level["width"].Int, next = 0;
        float cell = level["cell"].Float;
        foreach (Match run in Regex.Matches(level["cells"].Text, @"(\d*)(\D)"))
        {
            int first = next;
            next += run.Length > 1 ? int.Parse(run.Groups[1].Value) : 1;
            for (int i = first; i < next && run.Groups[2].Value == "#"; i++)
            {
                var at = new Point((i % width + 0.5f) * cell, (i / width + 0.5f) * cell, 1);
                Shape(PrimitiveType.Cube, walls, at.ToUnity(), new Vector3(cell, 2, cell));
            }
        }
    }

    static void Shape(PrimitiveType type, GameObject parent, Vector3 position, Vector3 size)
    {
        Transform shape = GameObject.CreatePrimitive(type).transform;
        shape.SetParent(parent.transform, false);
        shape.localPosition = position;
        shape.localScale = size;
    }
}
