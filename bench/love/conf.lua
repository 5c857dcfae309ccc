function love.conf(config)
	config.window.width = 1280
	config.window.height = 720
	config.window.vsync = 0
	config.window.stencil = 0
	config.modules.audio = false
	config.modules.joystick = false
	config.modules.sound = false
end

-- An error ends the program, in place of waiting on a screen that shows it.
function love.errorhandler(message)
	io.stderr:write(message, "\n")
	os.exit(1)
end
