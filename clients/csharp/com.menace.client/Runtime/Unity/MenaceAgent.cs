using UnityEngine;

namespace Menace.Unity
{
    /// <summary>The object that shows one agent. MenaceWorld adds it if the prefab has none.
    /// World and Agent are set after Awake, and before Start.</summary>
    public sealed class MenaceAgent : MonoBehaviour
    {
        [Tooltip("Clear this where the game moves the body.")]
        public bool followServer = true;

        public MenaceWorld World { get; private set; }
        public Agent Agent { get; private set; }

        internal void Bind(MenaceWorld world, Agent agent)
        {
            World = world;
            Agent = agent;
        }

        void Update()
        {
            if (!followServer || Agent == null)
                return;
            Placement pose = World.Client.Mirror.Pose(Agent);
            transform.SetPositionAndRotation(pose.At.ToUnity(), UnityAxes.Rotation(pose.Facing));
        }
    }
}
