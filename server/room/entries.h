// Who plays in a round, for which team, and the animals that they are dealt.
#pragma once

#include "room/rounds.h"

// That a number which a member chose is one that the game has.
bool entries_check_choice(const char *field, int64_t value, int most, Error *err);

// Every student who is here plays. So does a teacher who has entered, or who has no students. One
// who is away sits out. It does no harm to do this twice.
bool entries_deal(Room *room, Error *err);

// Enters the players of an earlier round in this one.
bool entries_renew(Room *room, const Features *earlier, Error *err);
