using UnityEngine;

namespace Menace.Unity
{
    /// <summary>Something for the exporter to write into the world file. Colliders on it or below
    /// it are left out of the level.</summary>
    public sealed class MenaceMarker : MonoBehaviour
    {
        public enum Role
        {
            Spawn,
            Place,
            /// <summary>Its children, in order, are the points.</summary>
            Route,
            /// <summary>A box as large as its scale.</summary>
            Zone,
            /// <summary>Only keeps its colliders out of the level.</summary>
            Ignore
        }

        public Role role;
        [Tooltip("A spawn's kind, or a place's type.")]
        public string kind = "guard";
        [Tooltip("Its name in the world. A route or zone without one takes the object's.")]
        public string label = "";
        [Tooltip("The route that a spawn follows.")]
        public MenaceMarker route;

        public string LabelOrName => label == "" ? name : label;
    }
}
