import * as vscode from 'vscode';

/** A virtual file system of one folder, `memory:/`, as a virtual workspace has. */
export function memoryFiles() {
  const files = new Map<string, { bytes: Uint8Array; mtime: number }>();
  const changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  let clock = 0;
  const find = (uri: vscode.Uri) => {
    if (!files.has(uri.path)) throw vscode.FileSystemError.FileNotFound(uri);
    return files.get(uri.path)!;
  };
  const refuse = () => {
    throw vscode.FileSystemError.NoPermissions();
  };
  return vscode.workspace.registerFileSystemProvider('memory', {
    onDidChangeFile: changed.event,
    watch: () => vscode.Disposable.from(),
    stat: (uri) =>
      uri.path === '/'
        ? { type: vscode.FileType.Directory, ctime: 0, mtime: 0, size: 0 }
        : { type: vscode.FileType.File, ctime: 0, mtime: find(uri).mtime, size: find(uri).bytes.length },
    readDirectory: () => [...files.keys()].map((path) => [path.slice(1), vscode.FileType.File]),
    readFile: (uri) => find(uri).bytes,
    writeFile(uri, bytes) {
      files.set(uri.path, { bytes, mtime: ++clock });
      changed.fire([{ type: vscode.FileChangeType.Changed, uri }]);
    },
    createDirectory: refuse,
    delete: refuse,
    rename: refuse,
  });
}
