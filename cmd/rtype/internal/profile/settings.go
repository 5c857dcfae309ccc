package profile

import "reflect"

// Settings are the options, and what the menus remember.
type Settings struct {
	Sound  Sound  `obj:"sound"`
	Screen Screen `obj:"screen"`
	Assist Assist `obj:"assist"`
	Online Online `obj:"online"`
	// Language is the tag of one of the files in text/. Empty follows the system.
	Language string `obj:"language"`
	// Briefed says that the player has been shown how to play.
	Briefed bool `obj:"briefed"`
	// Initials are those that each player last gave.
	Initials [2]Initials `obj:"initials"`
}

// Sound holds the volumes, in per cent.
type Sound struct {
	Master  int `obj:"master,min=0,max=100"`
	Music   int `obj:"music,min=0,max=100"`
	Effects int `obj:"effects,min=0,max=100"`
}

// Screen says how the picture is shown.
type Screen struct {
	Fullscreen  bool `obj:"fullscreen"`
	WholePixels bool `obj:"wholePixels"`
	VSync       bool `obj:"vsync"`
	CRT         bool `obj:"crt"`
}

// Assist makes the game easier on hands and eyes. Speed and Shake are in per cent.
type Assist struct {
	Autofire  [2]bool `obj:"autofire"`
	Speed     int     `obj:"speed,min=50,max=100"`
	LessFlash bool    `obj:"lessFlash"`
	Shake     int     `obj:"shake,min=0,max=100"`
}

// Online says how to reach another player.
type Online struct {
	// Server is where to make rooms and to look up codes. With none, a host serves its own room.
	Server    string `obj:"server"`
	RelayOnly bool   `obj:"relayOnly"`
}

func defaultSettings() Settings {
	return Settings{
		Sound:  Sound{Master: 100, Music: 90, Effects: 100},
		Screen: Screen{VSync: true},
		Assist: Assist{Speed: 100, Shake: 100},
	}
}

func (s *Settings) read(data []byte) error {
	return decode(settingsFile, settingsVersion, data, defaultSettings(), s)
}

// SaveSettings stores the settings that have changed since the last call. It costs next to nothing if none has.
func (p *Profile) SaveSettings() {
	if p.Settings != p.triedSettings {
		p.writeSettings()
	}
}

func (p *Profile) writeSettings() {
	p.triedSettings = p.Settings
	stored := p.savedSettings // if there is no file to read
	written := p.update(settingsFile, stored.read, func() error {
		copyChanges(reflect.ValueOf(&stored).Elem(), reflect.ValueOf(p.savedSettings), reflect.ValueOf(p.Settings))
		return encode(p.files, settingsFile, settingsVersion, &stored)
	})
	if written {
		p.savedSettings = p.Settings
	}
}

// copyChanges sets each single value in target that differs between before and after. All three are of one type.
func copyChanges(target, before, after reflect.Value) {
	switch {
	case before.Equal(after):
	case target.Kind() == reflect.Struct:
		for i := range target.NumField() {
			copyChanges(target.Field(i), before.Field(i), after.Field(i))
		}
	case target.Kind() == reflect.Array:
		for i := range target.Len() {
			copyChanges(target.Index(i), before.Index(i), after.Index(i))
		}
	default:
		target.Set(after)
	}
}
