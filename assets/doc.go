// Package assets loads, caches and reloads a game's resources. It needs no window.
//
//   - Start: [NewManager], over any [io/fs.FS] or a stack from package vfs. With fewer loaders: [NewManagerWith].
//   - Load a file once: [Load], then [Get]. Look a name up: [Find], [NameOf].
//   - Load from memory or a stream, or under another name: [Add].
//   - Keep a value of your own: [Store], [StoreFunc], with a [CacheMode].
//   - Work with one type: [Of], [NewContainer].
//   - Copy a template: [Instantiate].
//   - Load in the background: [Preload].
//   - Free: [Destroy], [Manager.NewScope], [Manager.Clear]. Hear of it: [Observe].
//   - Hot reload: [Manager.Watch], [Manager.Touch], [Manager.ApplyReloads].
//   - Add a type: [Loader], [Context], [Context.StrictJSON], [Context.VersionedJSON], [Acquire], [Provide], [Register], [RegisterDerived].
//   - Report a mistake in a file: [Manager.Warn], [Manager.Warnings].
//   - Inspect: [Manager.Memory], [Manager.Resources], [Ref], [LoadRef].
//
// The built-in types are [Texture], [Sprite], [Sheet], [TileMap], [Font], [Sound], [Music] and [Shader].
//
// # Source layout
//
// The files named manager* keep resources of any type, and read no format. Those named
// loader* are what a loader sees of the manager. Each one named type_* is a built-in type
// and its loader, which [Builtin] registers as a game would its own. The formats themselves
// are read by the packages below this one, which know no manager.
package assets
