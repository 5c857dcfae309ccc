// Package controls shows players their keys and buttons, and lets them choose others.
//
// By task:
//
//   - Offer a page for rebinding: [NewPage], [Page.Show].
//   - Show an action's key or button on the device last used: [Prompts].
//   - Make a page of your own: [Table] has the rules, [Capture] waits for a press, and [Label] names it.
package controls
