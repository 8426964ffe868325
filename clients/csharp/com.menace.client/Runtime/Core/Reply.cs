#nullable enable
namespace Menace
{
    /// <summary>The server's error codes. Disconnected comes from this library.</summary>
    public enum ErrorCode
    {
        Disconnected = -1,
        None,
        UnknownMethod,
        BadArgument,
        NotFound,
        Refused,
        Unauthorized
    }

    /// <summary>How a call ended: with a Result, or with a Code and its Message.</summary>
    public struct Reply
    {
        public ErrorCode Code;
        public string Message;
        public Value Result;

        public bool Ok => Code == ErrorCode.None;
    }
}
