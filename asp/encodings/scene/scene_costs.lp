% How well an analysis fits the scene. What nobody mentions costs nothing.
%
% Input
%   scene_price(Reason,Price)

% A word that could name something pays if it does not, whether it is used or skipped.
names(Position,Thing) :- refers(head(Word,Position,_),Thing), word(Word,_,_).
cost(scene,Price,(unnamed,Position)) :-
    word(Word,Position,_), denotes(Word,Value), Value != anything, matches(_,Value), not names(Position,_),
    not claimed_by_longer(Position), scene_price(unnamed,Price).
claimed_by_longer(Position) :- claimed(Position,Word), word(Word,Start,_), Start != Position, names(Start,_).

% So does an evoked frame, and a phrase whose meaning is its own.
cost(scene,Price,(unnamed,Site)) :-
    site(Site,Value), matches(_,Value), not refers(Site,_), Site = evoked(_,_), scene_price(unnamed,Price).
cost(scene,Price,(unnamed,Site)) :-
    site(Site,Value), matches(_,Value), not refers(Site,_), Site = head(Source,_,_), kind(Source,_),
    not stated(same(Site,here,_,here)), scene_price(unnamed,Price).

cost(scene,Price,(again,Position)) :-
    names(Position,Thing), names(Before,Thing), Before < Position, scene_price(named_again,Price).
cost(scene,Price,Statement) :- false(Statement), scene_price(false,Price).
% Leaving a phrase unattached must not be a cheap way to avoid saying something false.
cost(scene,Price,(fragment,Start)) :- extra_fragment(Start), not trusting, scene_price(false,Price).
