// Just enough of Unity's API to compile and run the package under Mono, written from its scripting
// reference. Objects turn only about Y, and a child does not inherit its parent's transform.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 forward => new Vector3(0, 0, 1);
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y,
                                                                              a.z + b.z);
        public static Vector3 operator *(Vector3 a, float k) => new Vector3(a.x * k, a.y *k,
                                                                            a.z *k);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
        public float sqrMagnitude => Dot(this, this);
        public static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
        public static Vector3 Cross(Vector3 a, Vector3 b)
        {
            return new Vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
        }
        public static Vector3 Scale(Vector3 a, Vector3 b)
        {
            return new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);
        }
        public override string ToString() => $"{x:0.00} {y:0.00} {z:0.00}";
    }

    public struct Quaternion
    {
        internal float Yaw;
        public static Quaternion Euler(float x, float y, float z) => new Quaternion { Yaw = y };
        public static Vector3 operator *(Quaternion turn, Vector3 v)
        {
            float sin = (float)Math.Sin(turn.Yaw * Math.PI / 180),
                  cos = (float)Math.Cos(turn.Yaw * Math.PI / 180);
            return new Vector3(v.x * cos + v.z * sin, v.y, v.z * cos - v.x * sin);
        }
    }

    public struct Matrix4x4
    {
        public float determinant;
    }

    public struct Color
    {
        public Color(float r, float g, float b, float a) {}
        public static Color cyan, yellow, red, gray;
        public static Color Lerp(Color a, Color b, float t) => a;
    }

    public enum PrimitiveType
    {
        Capsule,
        Cube
    }

    public class Object
    {
        public static void Destroy(Object thing) => GameObject.All.Remove(thing as GameObject);
        public static GameObject Instantiate(GameObject prefab, Vector3 position,
                                             Quaternion rotation, Transform parent)
        {
            var copy = new GameObject(prefab.name + "(Clone)");
            copy.transform.SetPositionAndRotation(position, rotation);
            return copy;
        }
    }

    public sealed class GameObject : Object
    {
        internal static readonly List<GameObject> All = new List<GameObject>();
        internal readonly List<Component> Parts = new List<Component>();
        public readonly string name;
        public GameObject(string name)
        {
            this.name = name;
            All.Add(this);
            AddComponent<Transform>();
        }
        public Transform transform => GetComponent<Transform>();
        public bool activeInHierarchy => true;
        public static GameObject CreatePrimitive(PrimitiveType type) =>
            new GameObject(type.ToString());
        public T GetComponent<T>() => Parts.OfType<T>().FirstOrDefault();
        public T[] GetComponentsInChildren<T>() => Parts.OfType<T>().ToArray();
        public T AddComponent<T>()
            where T : Component, new()
        {
            var part = new T { gameObject = this };
            Parts.Add(part);
            return part;
        }

        internal static void Broadcast(string message)
        {
            foreach (Component part in All.SelectMany(each => each.Parts).ToList())
                part.GetType()
                    .GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)
                    ?.Invoke(part, null);
        }
    }

    public class Component : Object
    {
        public GameObject gameObject;
        public string name => gameObject.name;
        public Transform transform => gameObject.transform;
        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public T GetComponentInParent<T>() => GetComponent<T>();
    }

    public sealed class Transform : Component
    {
        readonly List<Transform> children = new List<Transform>();
        public Vector3 position, localPosition, localScale = Vector3.one;
        public Quaternion rotation;
        public Vector3 lossyScale => localScale;
        public Vector3 eulerAngles => new Vector3(0, rotation.Yaw, 0);
        public Vector3 forward => rotation * Vector3.forward;
        public int childCount => children.Count;
        public Matrix4x4 localToWorldMatrix =>
            new Matrix4x4 { determinant = localScale.x * localScale.y * localScale.z };
        public Transform GetChild(int index) => children[index];
        public void SetParent(Transform parent,
                              bool worldPositionStays) => parent.children.Add(this);
        public void SetPositionAndRotation(Vector3 at, Quaternion turn)
        {
            position = at;
            rotation = turn;
        }
        public Vector3 TransformPoint(Vector3 v) => position + rotation *
                                                                   new Vector3(v.x * localScale.x,
                                                                               v.y *localScale.y,
                                                                               v.z *localScale.z);
    }

    public class MonoBehaviour : Component
    {
    }
    public class Rigidbody : Component
    {
    }
    public class Camera : Component
    {
        public static Camera main = new GameObject("camera").AddComponent<Camera>();
    }
    public class TextAsset : Object
    {
        public string name;
        public byte[] bytes;
    }

    public class Mesh : Object
    {
        public Vector3[] vertices;
        public int[] triangles;
    }

    public class TerrainData : Object
    {
        public int heightmapResolution;
        public Vector3 size;
        public TreePrototype[] treePrototypes = {};
        public TreeInstance[] treeInstances = {};
        internal Func<int, int, float> Height = (x, z) => 0;
        internal Func<int, int, bool> Surface = (x, z) => true;
        public float[,] GetHeights(int xBase, int yBase, int width,
                                   int height) => Table(width, height, Height);
        public bool[,] GetHoles(int xBase, int yBase, int width, int height) => Table(width, height,
                                                                                      Surface);

        static T[,] Table<T>(int width, int height, Func<int, int, T> sample)
        {
            var table = new T[height, width];
            for (int i = 0; i < width * height; i++)
                table[i / width, i % width] = sample(i % width, i / width);
            return table;
        }
    }

    public class TreePrototype
    {
        public GameObject prefab;
    }
    public struct TreeInstance
    {
        public Vector3 position;
        public float widthScale, heightScale, rotation;
        public int prototypeIndex;
    }

    public class Collider : Component
    {
        public bool enabled = true, isTrigger;
        public Rigidbody attachedRigidbody => GetComponent<Rigidbody>();
    }

    public class BoxCollider : Collider
    {
        public Vector3 center, size = Vector3.one;
    }
    public class MeshCollider : Collider
    {
        public Mesh sharedMesh;
        public bool convex;
    }
    public class SphereCollider : Collider
    {
        public Vector3 center;
        public float radius = 0.5f;
    }
    public class CapsuleCollider : Collider
    {
        public Vector3 center;
        public float radius = 0.5f, height = 2;
        public int direction = 1;
    }
    public class TerrainCollider : Collider
    {
        public TerrainData terrainData;
    }
    public class CharacterController : Collider
    {
    }

    public static class Application
    {
        public static bool runInBackground;
        public static string streamingAssetsPath => System.IO.Path.GetFullPath("StreamingAssets");
    }

    public static class Time
    {
        public static float timeScale = 1;
    }

    public static class Input
    {
        public static float GetAxis(string name) => name == "Vertical" ? -0.5f : 0;
    }

    public static class Mathf
    {
        public static float Abs(float number) => Math.Abs(number);
        public const float Rad2Deg = 57.29578f;
    }

    public static class Debug
    {
        public static void Log(object text) => Console.WriteLine($"log {text}");
        public static void LogError(object text) => Console.WriteLine($"error {text}");
        public static void LogWarning(object text,
                                      Object context) => Console.WriteLine($"warning {text}");
    }

    public static class Gizmos
    {
        public static Color color;
        public static void DrawLine(Vector3 from,
                                    Vector3 to) => Console.WriteLine($"line {from} {to}");
        public static void DrawWireCube(Vector3 center, Vector3 size) {}
        public static void DrawWireSphere(Vector3 center, float radius) {}
    }

    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) {}
    }
    public sealed class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) {}
    }
    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type type) {}
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        public bool isLoaded => true;
        public GameObject[] GetRootGameObjects() => GameObject.All.ToArray();
    }

    public static class SceneManager
    {
        public static int sceneCount => 1;
        public static Scene GetSceneAt(int index) => new Scene();
    }
}

namespace UnityEditor
{
    using UnityEngine;

    [Flags]
    public enum GizmoType
    {
        Pickable = 1,
        Selected = 4,
        NonSelected = 32
    }

    public sealed class DrawGizmo : Attribute
    {
        public DrawGizmo(GizmoType gizmo) {}
    }
    public sealed class MenuItem : Attribute
    {
        public MenuItem(string itemName) {}
    }

    public class SerializedProperty
    {
        public bool boolValue = true;
    }
    public class SerializedObject
    {
        public SerializedObject(Object thing) {}
        public SerializedProperty FindProperty(string path) => new SerializedProperty();
    }

    public static class EditorUtility
    {
        public static string SaveFolderPanel(string title, string folder,
                                             string defaultName) => "exported";
    }

    public static class SessionState
    {
        public static string GetString(string key, string defaultValue) => defaultValue;
        public static void SetString(string key, string value) {}
    }

    public static class Handles
    {
        public static Color color;
        public static void Label(Vector3 position, string text) {}
        public static void DrawSolidArc(Vector3 center, Vector3 normal, Vector3 from, float angle,
                                        float radius) =>
            Console.WriteLine($"arc {center} {from} {angle} {radius}");
    }
}
