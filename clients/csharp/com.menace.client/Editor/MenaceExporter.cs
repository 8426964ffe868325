using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Menace.Unity
{
    /// <summary>Writes the open scenes' fixed colliders as level.obj, and their markers into
    /// world.yaml.</summary>
    public static class MenaceExporter
    {
        const string LevelFile = "level.obj", WorldFile = "world.yaml", FolderKey = "Menace.Folder";

        [MenuItem("Tools/Menace/Export World...")]
        public static void AskAndExport()
        {
            string folder = EditorUtility.SaveFolderPanel(
                "The world's folder", SessionState.GetString(FolderKey, ""), "");
            if (string.IsNullOrEmpty(folder))
                return;
            SessionState.SetString(FolderKey, folder);
            Export(folder);
        }

        public static void Export(string folder)
        {
            var level = new LevelWriter();
            foreach (Shape shape in InOpenScenes<Collider>().Where(IsFixed).SelectMany(ShapesOf))
                level.AddMesh(ToMenace(shape.Points), shape.Triangles);
            foreach (MenaceMarker marker in InOpenScenes<MenaceMarker>())
                AddMarker(level, marker);
            if (level.Triangles == 0)
            {
                Debug.LogError("Menace: there is no fixed collider to export.");
                return;
            }
            string path = Path.Combine(folder, WorldFile);
            string old = File.Exists(path) ? File.ReadAllText(path) : null;
            Directory.CreateDirectory(folder);
            File.WriteAllText(Path.Combine(folder, LevelFile), level.Obj);
            File.WriteAllText(path, level.World(LevelFile, old));
            Debug.Log(
                $"Menace: exported {level.Triangles} triangles. Run: menace serve \"{folder}\"");
        }

        // In the hierarchy's order, so that an unchanged scene gives the same files.
        static IEnumerable<T> InOpenScenes<T>()
        {
            IEnumerable<int> indices = Enumerable.Range(0, SceneManager.sceneCount);
            return indices.Select(SceneManager.GetSceneAt)
                .Where(scene => scene.isLoaded)
                .SelectMany(scene => scene.GetRootGameObjects())
                .Where(root => root.activeInHierarchy)
                .SelectMany(root => root.GetComponentsInChildren<T>());
        }

        static bool IsFixed(Collider collider)
        {
            return collider.enabled && !collider.isTrigger && collider.attachedRigidbody == null &&
                   !(collider is CharacterController) &&
                   collider.GetComponentInParent<MenaceMarker>() == null;
        }

        static IEnumerable<Shape> ShapesOf(Collider collider)
        {
            if (collider is TerrainCollider terrain && terrain.terrainData != null)
                return TerrainShapes.Of(terrain);
            return new[] { Shape.Of(collider) };
        }

        static void AddMarker(LevelWriter level, MenaceMarker marker)
        {
            Transform place = marker.transform;
            Point at = place.position.ToMenace();
            IEnumerable<int> children = Enumerable.Range(0, place.childCount);
            switch (marker.role)
            {
            case MenaceMarker.Role.Spawn:
                level.AddSpawn(marker.kind, marker.label, at, place.Facing(),
                               marker.route == null ? "" : marker.route.LabelOrName);
                break;
            case MenaceMarker.Role.Place:
                level.AddPlace(marker.kind, marker.label, at, place.Facing());
                break;
            case MenaceMarker.Role.Route:
                level.AddRoute(marker.LabelOrName,
                               ToMenace(children.Select(i => place.GetChild(i).position)));
                break;
            case MenaceMarker.Role.Zone:
                level.AddZone(marker.LabelOrName,
                              ToMenace(Shape.Corners(place.position, place.lossyScale)));
                break;
            }
        }

        static List<Point> ToMenace(IEnumerable<Vector3> positions) =>
            positions.Select(UnityAxes.ToMenace).ToList();
    }
}
