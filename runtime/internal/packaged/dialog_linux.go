//go:build !android

package packaged

import (
	"html"
	"os/exec"
	"strings"
)

// showDialog starts the first program that this desktop has for showing a message. It does
// not wait, so that whoever started the game gets its exit status.
func showDialog(title, text string) {
	for _, command := range dialogCommands(title, text) {
		if exec.Command(command[0], command[1:]...).Start() == nil {
			return
		}
	}
}

// dialogCommands returns the command lines that can show a message, best first. None reads title or text as markup.
func dialogCommands(title, text string) [][]string {
	// Qt takes text that looks like HTML for that, and kdialog expands backslashes. So it is given HTML.
	richText := "<qt>" + strings.NewReplacer(`\`, "&#92;", "\n", "<br>").Replace(html.EscapeString(text)) + "</qt>"
	return [][]string{
		{"zenity", "--error", "--no-markup", "--title=" + title, "--text=" + text},
		{"kdialog", "--title=" + title, "--error", richText},
		{"xmessage", "-center", "-buttons", "OK", "-default", "OK", "-title", title, text},
		{"notify-send", "--urgency=critical", "--", title, strings.ReplaceAll(html.EscapeString(text), `\`, `\\`)},
	}
}
