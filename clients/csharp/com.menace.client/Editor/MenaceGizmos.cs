using System;
using UnityEditor;
using UnityEngine;

namespace Menace.Unity
{
    /// <summary>Draws cones, sight lines, paths and markers in the Scene view.</summary>
    public static class MenaceGizmos
    {
        const float EyeShareOfHeight = 0.9f;
        const GizmoType Always = GizmoType.Selected | GizmoType.NonSelected;

        [DrawGizmo(Always)]
        public static void DrawWorld(MenaceWorld world, GizmoType type)
        {
            if (world.Client == null)
                return;
            Value kinds = world.Description["kinds"];
            foreach (Agent agent in world.Client.Mirror.Agents)
                if (agent.Alive)
                    DrawAgent(agent, world.Client.Mirror.Pose(agent), kinds[agent.Kind]);
        }

        [DrawGizmo(Always | GizmoType.Pickable)]
        public static void DrawMarker(MenaceMarker marker, GizmoType type)
        {
            Transform place = marker.transform;
            Gizmos.color = Color.cyan;
            if (marker.role == MenaceMarker.Role.Zone)
            {
                Gizmos.DrawWireCube(place.position, place.lossyScale);
            }
            else if (marker.role == MenaceMarker.Role.Route)
            {
                for (int i = 1; i < place.childCount; i++)
                    Gizmos.DrawLine(place.GetChild(i - 1).position, place.GetChild(i).position);
            }
            else if (marker.role != MenaceMarker.Role.Ignore)
            {
                Gizmos.DrawWireSphere(place.position, 0.4f);
                Gizmos.DrawLine(place.position, place.position + place.forward);
            }
        }

        static void DrawAgent(Agent agent, Placement pose, Value kind)
        {
            Vector3 feet = pose.At.ToUnity();
            Vector3 eyes = feet + Vector3.up * (kind["body"]["height"].Float * EyeShareOfHeight);
            Handles.color = new Color(1, 0.9f, 0.2f, 0.06f);
            foreach (Value sense in kind["senses"])
                foreach (Value cone in sense["cones"])
                    DrawCone(eyes, cone["follows_look"].Bool ? Gaze(agent, pose) : pose.Facing,
                             cone);
            foreach (Percept percept in agent.Percepts)
            {
                Gizmos.color = percept.Visible ? Color.Lerp(Color.yellow, Color.red, percept.Level)
                                               : Color.gray;
                Gizmos.DrawLine(eyes, percept.At.ToUnity() + Vector3.up);
            }
            Gizmos.color = Color.cyan;
            foreach (Point corner in agent.Path)
            {
                Gizmos.DrawLine(feet, corner.ToUnity());
                feet = corner.ToUnity();
            }
            if (agent.Doing != "")
                Handles.Label(eyes + Vector3.up * 0.5f, agent.Doing);
        }

        static float Gaze(Agent agent, Placement pose)
        {
            Value look = agent.Status["look"];
            if (look.IsNil)
                return pose.Facing;
            double radians = Math.Atan2(look.Point.Y - pose.At.Y, look.Point.X - pose.At.X);
            return (float)(radians * 180 / Math.PI);
        }

        static void DrawCone(Vector3 eyes, float facing, Value cone)
        {
            float angle = cone["angle"].Float, first = facing + cone["offset"].Float - angle / 2;
            Handles.DrawSolidArc(eyes, Vector3.up, UnityAxes.Rotation(first) * Vector3.forward,
                                 angle, cone["range"].Float);
        }
    }
}
