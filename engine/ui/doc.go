// Package ui is a small immediate-mode kit for menus and tools, worked by mouse,
// keyboard or gamepad. Once a frame, call each widget in order: it draws itself
// and reports what the player did. A steady frame allocates nothing.
//
//	u.Begin(geom.R(160, 90, 160, 120))
//	if u.Button("Play") {
//		start()
//	}
//	u.Slider("Music", &volume, 0, 1, 0.1)
//	u.End()
//
// By task:
//
//   - Start: [New], [UI.Begin], [UI.End].
//   - Choose a look: [Theme], [DefaultTheme], [PixelTheme], [Theme.Paint].
//   - Show text: [UI.Label], [UI.Note], [UI.Heading]; with numbers in it, [UI.Join] and [UI.Int].
//   - Take a choice: [UI.Button], [UI.Item], [UI.Toggle], [UI.Choice], [UI.Fold].
//   - Take a value: [UI.Slider], [UI.Number], [UI.TextField], [UI.Entry].
//   - Lay out: [UI.Row], [UI.Space], [UI.Place], [UI.BeginPanel], [UI.BeginScroll], [UI.BeginList].
//   - Leave a screen, or steer the focus: [UI.Pressed], [UI.Reset], [UI.FocusNext].
//   - Make a widget: [UI.Next], [UI.Interact], [UI.Box], [UI.Text].
//
// A widget is known by its place in the order of calls, so its label may change
// or repeat. Put widgets that come and go inside [UI.Push] and [UI.Pop].
package ui
