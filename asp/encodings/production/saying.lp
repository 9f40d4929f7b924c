% The chosen uses must mention all of the meaning. None of them mentions anything else.
%
% A Match is one way to fit a layer of constraints to the meaning, and a Point is one of the layer's nodes.
% The match of a use's firm layer has the number of the use. options.lp chooses the others.
%
% Input
%   relation(Relation,Thing)             a relation, and its filler
%   need(Thing,Need)                     something that must be said of the thing, to make it just what it is
%   filled_by(Relation,Match,Point)      the point is this relation's filler
%   meets(Match,Point,Thing,Need)        if the point is this thing, the need is met
%   partly                               the switch in identity.lp
% Output
%   in_force(Use,Match,Occurrence), unsaid(Part)

#defined relation/2. #defined filled_by/3. #defined meets/4. #defined partly/0.

in_force(Use,Use,once) :- in_use(Use).

mentioned(Relation) :- in_force(_,Match,_), filled_by(Relation,Match,_).
mentioned(Thing,Need) :- in_force(_,Match,_), meets(Match,_,Thing,Need).

unsaid(Relation) :- relation(Relation,_), not mentioned(Relation).
unsaid(Thing) :- need(Thing,Need), not mentioned(Thing,Need).
:- unsaid(_), not partly.
