% The chosen uses must say all of the meaning. None of them mentions anything else.
% To mention everything is not enough: "the boy that the boy ran" mentions all that "the boy that ran" does,
% but means two boys. So each thing enters at one place, and flows along the identifications of the chosen
% uses. It must arrive wherever the meaning has it, and nowhere else.
%
% A Match is one way to fit a layer of constraints to the meaning, and a Point is one of the layer's nodes.
% The match of a use's firm layer has the number of the use. matches.lp chooses the others.
%
% Input
%   relation(Relation,Thing)             a relation, and its filler
%   entrance(Thing,Relation)
%   single(Relation)                     saying it twice would give its role two fillers
%   need(Thing,Need)                     something that must be said of the thing, to make it just what it is
%   filled_by(Relation,Match,Point)      the point is this relation's filler
%   meets(Match,Point,Thing,Need)        if the point is this thing, the need is met
%   opens(Match,Point,Anchor,Path)       as port/4 in unification.lp
%   starts(Match,Point,Thing)            the point is this thing, and no relation leads to it
%   empty(Match,Point)                   the meaning has nothing there
%   may_be(Match,Point,Thing), free(Match,Point)
%   partly                               the switch that lets parts go unsaid, to find which ones must
% Output
%   in_force(Use,Match,Occurrence), unsaid(Part)

#defined relation/2. #defined filled_by/3. #defined meets/4. #defined partly/0.
#defined entrance/2. #defined single/1. #defined opens/4. #defined starts/3. #defined empty/2.
#defined may_be/3. #defined free/2. #defined displaced/3.

in_force(Use,Use,once) :- in_use(Use).

takes(Use,Slot,Child) :- parent(Child,(Use,Slot,_)).
takes(Use,Slot,Child) :- displaced(phrase(_,_,Use,_),Slot,phrase(_,_,Child,_)).

% A Spot is (Match,Point,Occurrence). Spots that are tied to the same junction are one.
tied((Match,Point,Occurrence),at(Use,Path)) :- in_force(Use,Match,Occurrence), opens(Match,Point,self,Path).
tied((Match,Point,Child),at(Child,Path)) :- in_force(_,Match,Child), opens(Match,Point,each,Path).
tied((Match,Point,Occurrence),at(Child,Path)) :-
    in_force(Use,Match,Occurrence), opens(Match,Point,Slot,Path), takes(Use,Slot,Child).
tied((Match,Point,Occurrence),Relation) :- in_force(_,Match,Occurrence), filled_by(Relation,Match,Point).
:- single(Relation), 2 { tied(Spot,Relation) }.

% A thing with no fixed entrance enters at any one place that has it.
started((Match,Point,Occurrence),Thing) :- in_force(_,Match,Occurrence), starts(Match,Point,Thing).
{ enters(Spot,Thing) : started(Spot,Thing); enters(Relation,Thing) : relation(Relation,Thing) } 1 :-
    need(Thing,_), not entrance(Thing,_).
arrives(Relation,Thing) :- entrance(Thing,Relation).
arrives(Relation,Thing) :- enters(Relation,Thing), relation(Relation,Thing).
is(Spot,Thing) :- enters(Spot,Thing), started(Spot,Thing).
is((Match,Point,Occurrence),none) :- in_force(_,Match,Occurrence), empty(Match,Point).

arrives(Junction,Thing) :- is(Spot,Thing), tied(Spot,Junction).
offered(Spot,Thing) :- arrives(Junction,Thing), tied(Spot,Junction).
is((Match,Point,Occurrence),Thing) :- offered((Match,Point,Occurrence),Thing), may_be(Match,Point,Thing).
is((Match,Point,Occurrence),Thing) :- offered((Match,Point,Occurrence),Thing), free(Match,Point).
:- offered(Spot,Thing), not is(Spot,Thing).
:- started(Spot,Thing), not is(Spot,Thing).

met(Thing,Need) :- is((Match,Point,_),Thing), meets(Match,Point,Thing,Need).
unsaid(Thing) :- need(Thing,Need), not met(Thing,Need).
mentioned(Relation) :- in_force(_,Match,_), filled_by(Relation,Match,_).
unsaid(Relation) :- relation(Relation,_), not mentioned(Relation).
unsaid(Relation) :- relation(Relation,Thing), not arrives(Relation,Thing).
:- unsaid(_), not partly.

#minimize { 1@1,Part : unsaid(Part), partly }.
#show unsaid/1.
