// Package objectio saves, loads and edits Go values from their declarations alone.
//
// A value becomes a tree of [Node], and a [Format] turns the tree into text.
//
//   - Write and read a file: [Registry.Marshal], [Registry.Unmarshal].
//   - Rename, hide or limit a field, or expose an unexported one: [Field].
//   - Give defaults: [Defaulter], [SetDefault].
//   - Write a type as text: [encoding.TextMarshaler], [SetText], [Enum], [SetEnum].
//   - Keep a long slice small in a saved game: [Tabular].
//   - Hold a type in an interface: [Register].
//   - Run code on save, load or edit: [Saver], [Loader], [Editable].
//   - Work with nodes, resources and entities: [Encoder], [Decoder].
//   - Take a long list an item at a time: [Format.ParseStream], [Format.WriteStream].
//   - Build an editor: [Type], [Kind], [Decoder.Edit].
//   - Keep shared pointers and cycles: [Encoder.Survey], [Decoder.UseShared], [RegisterPointer].
//   - Keep the comments of a file that is written again: [Node.CopyComments].
//
// Floats, 64-bit integers and strings of any bytes come back exactly, and the
// same value always gives the same text. [Registry.Marshal] writes a plain tree, in which
// a cycle is [ErrCycle]; package scene makes a survey, and so keeps all that is shared.
package objectio
