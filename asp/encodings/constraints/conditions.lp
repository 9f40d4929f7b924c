% Conditions test a slot and add nothing to it. Marks flow to the slot as values do in unification.lp:
%   filled             something has filled it
%   unlike(Witness)    it cannot be this type or constant
%   unwatched          something might still reach it by a path that is not followed here
%
% Input
%   requires(Layer,Node,Value), forbids(Layer,Node,Value)    `is`, and `is not`
%   differ(Layer,Node,Other)                                 `differs from`
%   asked(Value), outside(Value,Witness)                     the slot is Value once it can be nothing outside it
%   one_value(Value)                                         a constant, which two slots may have in common
%   narrows(Layer,Node,Conjunct)                             like distributes/3

#defined requires/3. #defined forbids/3. #defined differ/3.
#defined asked/1. #defined outside/2. #defined one_value/1. #defined narrows/3.

required(node(Phrase,Layer,Occurrence,Node),Value) :- applies(Phrase,Layer,Occurrence), requires(Layer,Node,Value).
forbidden(node(Phrase,Layer,Occurrence,Node),Value) :- applies(Phrase,Layer,Occurrence), forbids(Layer,Node,Value).
compared(node(Phrase,Layer,Occurrence,Node), node(Phrase,Layer,Occurrence,Other)) :-
    applies(Phrase,Layer,Occurrence), differ(Layer,Node,Other).

tested(Node) :- required(Node,_).
tested(Node) :- forbidden(Node,_).
tested(Node;Other) :- compared(Node,Other).
found_to_be(Node,Value) :-
    tested(Node), asked(Value), holds(Node,filled), holds(Node,unlike(Witness)) : outside(Value,Witness).

:- required(Node,Value), not found_to_be(Node,Value), not holds(Node,unwatched).
:- forbidden(Node,Value), found_to_be(Node,Value).

% Two slots are one if a mark that is put on the first turns up on the second.
holds(Node,same_as(Node)) :- compared(Node,_).
:- compared(Node,Other), holds(Other,same_as(Node)).
:- compared(Node,Other), one_value(Value), found_to_be(Node,Value), found_to_be(Other,Value).

% A coordination narrows its conjuncts, but does not fill them.
narrowing(unwatched).
narrowing(unlike(Witness)) :- outside(_,Witness).
holds(node(Phrase,Layer,Occurrence,Conjunct),Mark) :-
    holds(node(Phrase,Layer,Occurrence,Node),Mark), narrowing(Mark), narrows(Layer,Node,Conjunct).
