package profile

// Settings are the options, and what the menus remember.
type Settings struct {
	Sound  Sound  `obj:"sound"`
	Screen Screen `obj:"screen"`
	Assist Assist `obj:"assist"`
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

func defaultSettings() Settings {
	return Settings{
		Sound:  Sound{Master: 100, Music: 90, Effects: 100},
		Screen: Screen{VSync: true},
		Assist: Assist{Speed: 100, Shake: 100},
	}
}

func (s *Settings) read(data []byte) error { return decode(settingsFile, data, defaultSettings(), s) }
