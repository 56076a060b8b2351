herd_library(room
    SOURCES channel.c letter.c message.c play.c reviews.c room.c serve.c sheet.c storage.c
    USES herd_timeline)
