paste /dev/fd/3 /dev/fd/4 3<< LEFT 4<<-\RIGHT | (sort; echo end)
left isn't closed (
LEFT
	right $( ]
	RIGHT
