% Meaning meets the scene. Heads and evoked frames are mapped to things, and what the constructions
% state about them is checked against the scene's relations. scene_costs.lp prices the result.
%
% Input
%   thing(Thing,Concept), relation(Thing,Role,Filler)      the scene; constants are things too
%   is_a(Concept,Ancestor), may_be(Value,Concept)          the ontology, and the alternatives in a value
%   denotes(Source,Value)           what a word or construction means; `anything` for a guess
%   inherits_referent(Source)       a construction that means whatever it is identified with
%   evokes(Construction,Alias,Value)
%   says(Layer,Statement)           same(Anchor,Route,Anchor,Route) or is(Anchor,Route,Value). An Anchor is
%                                   self, each, a slot or evoked(Alias); a Route is here or (Route,Role).
%   route(Route)
%   trusting                        see trust.lp
% Output
%   refers(Site,Thing), explained(Thing,Role,Filler)

#defined thing/2. #defined relation/3. #defined is_a/2. #defined may_be/2. #defined denotes/2.
#defined inherits_referent/1. #defined evokes/3. #defined says/2. #defined route/1. #defined trusting/0.

matches(Thing,Value) :- thing(Thing,Concept), is_a(Concept,Ancestor), may_be(Value,Ancestor).
matches(Thing,anything) :- thing(Thing,_).
leads(Thing,here,Thing) :- thing(Thing,_).
leads(Thing,(Route,Role),Filler) :-
    leads(Thing,Route,Holder), relation(Holder,Role,Filler), route((Route,Role)).

% A site is anything that can refer.
site(Head,Value) :- present(Head), Head = head(Source,_,_), denotes(Source,Value).
site(evoked(Phrase,Alias),Value) :- built(Phrase,Construction), evokes(Construction,Alias,Value).
{ refers(Site,Thing) : matches(Thing,Value) } 1 :- site(Site,Value).
points(Site,Route,Filler) :- refers(Site,Thing), leads(Thing,Route,Filler).

anchor(Phrase,Occurrence,self,Head) :- applies(Phrase,_,Occurrence), Phrase = phrase(_,Head,_,_).
anchor(Phrase,Occurrence,each,Head) :- applies(Phrase,_,Occurrence), Occurrence = phrase(_,Head,_,_).
anchor(Phrase,Occurrence,Slot,Head) :- applies(Phrase,_,Occurrence), child(Phrase,Slot,phrase(_,Head,_,_)).
anchor(Phrase,Occurrence,evoked(Alias),evoked(Phrase,Alias)) :-
    applies(Phrase,_,Occurrence), site(evoked(Phrase,Alias),_).

stated(is(Site,Route,Value)) :-
    applies(Phrase,Layer,Occurrence), says(Layer,is(Anchor,Route,Value)),
    anchor(Phrase,Occurrence,Anchor,Site).
stated(same(Site,Route,Other,OtherRoute)) :-
    applies(Phrase,Layer,Occurrence), says(Layer,same(Anchor,Route,OtherAnchor,OtherRoute)),
    anchor(Phrase,Occurrence,Anchor,Site), anchor(Phrase,Occurrence,OtherAnchor,Other).
stated(same(Other,OtherRoute,Site,Route)) :- stated(same(Site,Route,Other,OtherRoute)).

refers(Head,Thing) :-
    stated(same(Head,here,Other,Route)), Head = head(Source,_,_), inherits_referent(Source),
    points(Other,Route,Thing).

% Sites that are one node refer together or not at all. Otherwise a phrase of a general type could name
% a thing that its own verb does not fit.
:- stated(same(Site,here,Other,here)), refers(Site,Thing), site(Other,_), not refers(Other,Thing).

% A statement can be false only of things that were found. Two roles that are both empty do not disagree,
% and a scene that never uses a role is taken to be silent on its values.
true(is(Site,Route,Value)) :- stated(is(Site,Route,Value)), points(Site,Route,Thing), matches(Thing,Value).
true(same(Site,Route,Other,OtherRoute)) :-
    stated(same(Site,Route,Other,OtherRoute)), points(Site,Route,Thing), points(Other,OtherRoute,Thing).
false(is(Site,Route,Value)) :-
    stated(is(Site,Route,Value)), not true(is(Site,Route,Value)), refers(Site,_),
    1 { leads(_,Route,_); trusting }.
false(same(Side,OtherSide)) :-
    stated(same(Site,Route,Other,OtherRoute)), not true(same(Site,Route,Other,OtherRoute)),
    Side = (Site,Route), OtherSide = (Other,OtherRoute), Side < OtherSide,
    refers(Site,_), refers(Other,_), 1 { points(Site,Route,_); points(Other,OtherRoute,_) }.

% A relation is explained by a statement that fills its role, or that shares a role which is so filled.
settled(Site,here,Thing) :- refers(Site,Thing).
settled(Site,(Route,Role),Filler) :-
    stated(same(Site,(Route,Role),_,_)), points(Site,Route,Holder), explained(Holder,Role,Filler).
explained(Holder,Role,Filler) :-
    stated(same(Site,(Route,Role),Other,OtherRoute)), settled(Other,OtherRoute,Filler),
    points(Site,Route,Holder), relation(Holder,Role,Filler).
explained(Holder,Role,Filler) :-
    stated(is(Site,(Route,Role),Value)), points(Site,Route,Holder), relation(Holder,Role,Filler),
    matches(Filler,Value).

#show refers/2.
#show explained/3.
