// Package ui is a small immediate-mode kit for menus and tools, worked by mouse, touch,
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
//   - Choose a look: [LoadTheme], [Theme], [DefaultTheme], [PixelTheme], [Styles], [UI.Crisp].
//   - Show text: [UI.Label], [UI.Note], [UI.Heading], [UI.Paragraph], [UI.RichText]; with numbers in it, [UI.Join] and [UI.Int].
//   - Show things: [UI.Image], [UI.Bar], [UI.Slot], [UI.Tooltip], [UI.Prompt].
//   - Take a choice: [UI.Button], [UI.IconButton], [UI.Item], [UI.Tabs], [UI.Toggle], [UI.Switch], [UI.Choice], [UI.Fold].
//   - Take a value: [UI.Slider], [UI.Percent], [UI.Number], [UI.TextField], [UI.Entry].
//   - Ask: [UI.Ask], [UI.BeginDialog].
//   - Drag and drop: [UI.DragSource], [UI.DropTarget].
//   - Lay out: [UI.Row], [UI.Grid], [UI.Space], [UI.Place], [UI.Anchor], [UI.Inset], [UI.SafeArea].
//   - Contain: [UI.BeginPanel], [UI.BeginColumn], [UI.BeginScroll], [UI.BeginList].
//   - Leave a screen, or steer the focus: [UI.Pressed], [UI.Page], [UI.FocusOn], [UI.FocusNext], [UI.Reset].
//   - Make a widget: [UI.Next], [UI.Interact], [UI.Box], [UI.Caption], [UI.Icon], [UI.Mirror].
//
// Ready-made pages are in packages settings, options, controls, slots and dialogue.
//
// A widget is known by its place in the order of calls, so its label may change
// or repeat. Put widgets that come and go inside [UI.Push] and [UI.Pop].
package ui
