// Package objectio saves, loads and edits Go values from their declarations alone.
//
// A value becomes a tree of [Node], and a [Format] turns the tree into text.
//
//   - Write and read a file: [Registry.Marshal], [Registry.Unmarshal].
//   - Rename, hide or limit a field, or expose an unexported one: [Field].
//   - Give defaults: [Defaulter], [SetDefault].
//   - Write a type as text: [encoding.TextMarshaler], [SetText], [Enum], [SetEnum].
//   - Hold a type in an interface: [Register].
//   - Run code on save, load or edit: [Saver], [Loader], [Editable].
//   - Work with nodes, resources and entities: [Encoder], [Decoder].
//   - Take a long list an item at a time: [Format.ParseStream], [Format.WriteStream].
//   - Build an editor: [Type], [Kind], [Decoder.Edit].
//   - Copy deeply: [Type.Copy].
//
// Floats, 64-bit integers and strings of any bytes come back exactly, and the
// same value always gives the same text. Two pointers to one value are saved as
// two values; a cycle is [ErrCycle].
package objectio
