// For the type check: what the scripts share, and the parts of js-dos and of browsers that they use.

/** A path on drive C, which for a folder ends in a slash, and its contents, or null once it is deleted. */
type FileChange = [path: string, contents: Uint8Array | null];

/** The axes run from -1 to 1. */
interface Stick {
  x: number;
  y: number;
  fire: boolean[];
}

interface Dos {
  width(): number;
  height(): number;
  pause(): void;
  resume(): void;
  sendKeyEvent(key: number, isDown: boolean): void;
  sendMouseButton(button: number, isDown: boolean): void;
  sendMouseMotion(x: number, y: number): void;
  sendMouseRelativeMotion(x: number, y: number): void;
  events(): {
    onFrame(handler: (rgb: Uint8Array | null) => void): void;
    onSoundPush(handler: (samples: Float32Array<ArrayBuffer>) => void): void;
  };
}

declare const emulators: {
  backend(
    disk: (Uint8Array | string)[],
    transport: {
      sessionId: string;
      net: null;
      sendMessageToServer(name: string, props: object, transfer?: Transferable[]): void;
      initMessageHandler(handler: (name: string, props: object) => void): void;
    },
  ): Promise<Dos>;
};

interface FileNode {
  isFolder: boolean;
  usedBytes?: number;
  contents: Record<string, FileNode>;
}

interface EmscriptenFiles extends Record<"write" | "close" | "rename" | "unlink" | "mkdir" | "rmdir", (...args: any[]) => unknown> {
  lookupPath(path: string): { node: FileNode };
  createPath(parent: string, path: string, canRead: boolean, canWrite: boolean): void;
  readFile(path: string): Uint8Array;
  writeFile(path: string, contents: Uint8Array): void;
}

interface Dosbox {
  FS: EmscriptenFiles;
  HEAPU8: Uint8Array;
  callMain(args: string[]): void;
  messageHandler(event: MessageEvent): void;
  postMessage(name: string, props: any, transfer?: Transferable[]): void;
  _runRuntime(): void;
  _rescanFilesystem(): void;
}

interface Navigator {
  keyboard?: { lock(codes: string[]): Promise<void> };
}
