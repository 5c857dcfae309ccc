// Package assets loads, caches and reloads a game's resources. It needs no window.
//
//   - Start: [NewManager], over any [io/fs.FS] or a stack from package vfs.
//   - Load a file once: [Load], then [Get]. Look a name up: [Find], [NameOf].
//   - Load from memory or a stream, or under another name: [Add].
//   - Keep a value of your own: [Store], [StoreFunc], with a [CacheMode].
//   - Work with one type: [Of], [NewContainer].
//   - Copy a template: [Instantiate].
//   - Load in the background: [Preload].
//   - Free: [Destroy], [Manager.NewScope], [Manager.Clear]. Hear of it: [Observe].
//   - Hot reload: [Manager.Watch], [Manager.Touch], [Manager.ApplyReloads].
//   - Add a type: [Loader], [Context], [Acquire], [Provide], [Register], [RegisterDerived].
//   - Report a mistake in a file: [Manager.Warn], [Manager.Warnings].
//   - Inspect: [Manager.Memory], [Manager.Resources], [Ref], [LoadRef].
package assets
