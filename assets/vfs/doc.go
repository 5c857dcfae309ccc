// Package vfs presents folders, zip archives, embedded files and any other
// [fs.FS] as one tree.
//
//   - Build a tree: [New], [Stack.Mount], [Stack.Dismount], with [Dir], [ProgramDir], [OpenZip], [Zip] or a [Mount] of your own.
//   - Mount a web server's files: package httpfs.
//   - Read: [Stack.Open], [Stack.ReadFile], [Stack.Contains].
//   - Get a file's size, mount and disk name: [Stack.Locate].
//   - Rename a file without breaking the saves and mods that name it: [Mount.Renamed].
//   - List: [Stack.ReadDir], [Stack.Scan].
//   - Save: [UserDir] and [Stack.WriteFile], or [WriteFile] and [Disk] for a path on the disk.
//   - Change a file that another copy of the game may change too: [Update], [WithLock].
//   - Keep a command from writing over what it reads: [Guard].
//   - Make an archive: [Pack]. Leave out what is not the game's: [IsHidden].
//   - Hand the tree to code that relies on the io/fs name syntax: [Stack.Strict].
//
// # Names
//
// One rule holds on every mount and in every call. Backslashes and "./" are
// accepted. An exact name wins; else the only name that differs by letter case
// or by how its accents are encoded; else the error lists the candidates.
// No name, and no link in a folder, leads outside its mount.
package vfs
