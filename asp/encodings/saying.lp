% The chosen uses must say all of the meaning, and no more.
%
% It is not enough that each relation is mentioned: "Emma wants Emma to run" mentions all that "Emma wants
% to run" does, but means two Emmas. So each thing enters at one place and flows along the identifications
% of the chosen uses. It must arrive wherever the meaning has it.
%
% Input
%   relation(Relation,Thing)             a relation, and its filler
%   single(Relation)                     saying it twice would give its role two fillers
%   entrance(Thing,Relation)
%   need(Thing,Need)                     something that must be said of the thing, to make it just what it is
%   option(Use,Layer,Match)              a way to fit a layer that may not apply. The firm one's Match is Use.
%   conditional(Layer)
%   opens(Match,Point,Anchor,Path)       as port/4 in unification.lp
%   ends(Match,Point,Relation)           the point is this relation's filler
%   starts(Match,Point,Thing)            the point is this thing, and no relation leads to it
%   empty(Match,Point)                   the meaning has nothing there
%   may_be(Match,Point,Thing), free(Match,Point), meets(Match,Point,Thing,Need)
%   partly                               the switch that lets things go unsaid, to find which ones must
% Output
%   unsaid(Part)

#defined relation/2. #defined single/1. #defined entrance/2. #defined need/2. #defined option/3.
#defined conditional/1. #defined opens/4. #defined ends/3. #defined starts/3. #defined empty/2.
#defined may_be/3. #defined free/2. #defined meets/4. #defined partly/0. #defined applies/3.

in_force(Use,Use,once) :- in_use(Use).
due_match(Use,Layer,once) :- applies(phrase(_,_,Use,_),Layer,once), conditional(Layer).
due_match(Use,Layer,Child) :- applies(phrase(_,_,Use,_),Layer,phrase(_,_,Child,_)), conditional(Layer).
1 { in_force(Use,Match,Occurrence) : option(Use,Layer,Match) } 1 :- due_match(Use,Layer,Occurrence).

% A Spot is a point of a match in force. Spots that are tied to the same junction are one.
tied((Match,Point,Occurrence),at(Use,Path)) :- in_force(Use,Match,Occurrence), opens(Match,Point,self,Path).
tied((Match,Point,Child),at(Child,Path)) :- in_force(_,Match,Child), opens(Match,Point,each,Path).
tied((Match,Point,Occurrence),at(Child,Path)) :-
    in_force(Use,Match,Occurrence), opens(Match,Point,Slot,Path), takes(Use,Slot,Child).
tied((Match,Point,Occurrence),Relation) :- in_force(_,Match,Occurrence), ends(Match,Point,Relation).
:- single(Relation), 2 { tied(Spot,Relation) }.

% A thing that no relation brings in enters at any one spot that starts from it.
started((Match,Point,Occurrence),Thing) :- in_force(_,Match,Occurrence), starts(Match,Point,Thing).
arrives(Relation,Thing) :- entrance(Thing,Relation).
{ enters(Spot,Thing) : started(Spot,Thing); enters(Relation,Thing) : relation(Relation,Thing) } 1 :-
    need(Thing,_), not entrance(Thing,_).
is(Spot,Thing) :- enters(Spot,Thing), started(Spot,Thing).
arrives(Relation,Thing) :- enters(Relation,Thing), relation(Relation,Thing).
is((Match,Point,Occurrence),none) :- in_force(_,Match,Occurrence), empty(Match,Point).

arrives(Junction,Thing) :- is(Spot,Thing), tied(Spot,Junction).
is((Match,Point,Occurrence),Thing) :-
    arrives(Junction,Thing), tied((Match,Point,Occurrence),Junction), may_be(Match,Point,Thing).
is((Match,Point,Occurrence),Thing) :-
    arrives(Junction,Thing), tied((Match,Point,Occurrence),Junction), free(Match,Point).
:- arrives(Junction,Thing), tied((Match,Point,_),Junction), not may_be(Match,Point,Thing), not free(Match,Point).
:- started(Spot,Thing), not is(Spot,Thing).

met(Thing,Need) :- is((Match,Point,_),Thing), meets(Match,Point,Thing,Need).
unsaid(Thing) :- need(Thing,Need), not met(Thing,Need).
unsaid(Relation) :- relation(Relation,Thing), not arrives(Relation,Thing).
unsaid(Relation) :- relation(Relation,_), not tied(_,Relation).
:- unsaid(_), not partly.
#minimize { 1@1,Part : unsaid(Part), partly }.

#show unsaid/1.
