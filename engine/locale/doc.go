// Package locale shows a game's words in the player's language.
//
// Each language is a file such as text/ja.lang.json, which reloads as other resources do.
//
//   - Start with [Install], or [Load] where there is no engine.
//   - Look a message up with [Locale.Text], [Locale.Markup] or [Locale.Append], and fill it in
//     with [String], [Int], [Count] and [Raw].
//   - Offer a choice with [Locale.Languages] and [Locale.Set], and draw with [Locale.Style].
//   - Find what would overflow with [Pseudo], and what is missing with [Check].
//
// The language is no part of the world. A tick keeps a message's key and its
// arguments, and drawing looks it up, so players of different languages stay in step.
package locale
